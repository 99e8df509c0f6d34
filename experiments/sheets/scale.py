"""How long do the largest sheets take, and how soon are larger ones refused?

Each case runs the real command with the lexical matcher. The sheets repeat the rounds of
data/rounds, so this measures reading and scoring, and not the matcher's work on new pairs.
"""

import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pandas as pd

from experiments.common import arguments, save
from ofakind.resources import resource
from ofakind.tables.grid import MAX_BYTES, MAX_ROWS

WORKBOOK_ROWS, QUICK_ROWS = 100_000, 36
PEAK_AFTER_MAIN = """
import resource, sys
from ofakind.cli.main import main
status = main()
used = resource.getrusage(resource.RUSAGE_SELF)
print(used.ru_utime + used.ru_stime, used.ru_maxrss)
sys.exit(status)
"""


def sheet(rows: int) -> pd.DataFrame:
    """A sheet of six players with this many answers."""
    rounds = pd.read_csv(resource("data", "rounds", "labelled.csv"), keep_default_na=False)
    frame = rounds.iloc[[row % len(rounds) for row in range(rows)]].drop(columns="meant")
    return frame.assign(round=[row // 18 + 1 for row in range(rows)])


def pad(workbook: Path, megabytes: int) -> None:
    """Make a workbook unpack to a huge size."""
    with (
        zipfile.ZipFile(workbook, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/padding.xml", "w") as part,
    ):
        for _ in range(megabytes):
            part.write(b" " * 2**20)


def run(case: str, path: Path) -> dict[str, object]:
    """Adjudicate a file, and say what processor time and memory that took."""
    # A child's peak memory starts at its parent's, so a small shell stands between.
    command = ["sh", "-c", '"$@"; exit $?', "sh", sys.executable, "-c", PEAK_AFTER_MAIN]
    done = subprocess.run(
        [*command, "adjudicate", path, "--matcher", "lexical"], capture_output=True, text=True
    )
    if done.returncode and "limit" not in done.stderr:
        raise RuntimeError(done.stderr)
    seconds, memory = map(float, done.stdout.split()[-2:])
    peak = int(memory) // (2**20 if sys.platform == "darwin" else 2**10)
    outcome = "refused" if done.returncode else "scored"
    return {"case": case, "outcome": outcome, "seconds": seconds, "peak_mb": peak}


def main() -> None:
    args = arguments(__doc__).parse_args()
    sizes = (QUICK_ROWS,) if args.quick else (WORKBOOK_ROWS, MAX_ROWS, MAX_ROWS + 1)
    with tempfile.TemporaryDirectory() as folder:
        text, workbook = Path(folder, "sheet.csv"), Path(folder, "sheet.xlsx")
        table = []
        for rows in sizes:
            sheet(rows).to_csv(text, index=False)
            table.append(run(f"CSV, {rows:,} rows", text))
        sheet(sizes[0]).to_excel(workbook, index=False)
        table.append(run(f"XLSX, {sizes[0]:,} rows", workbook))
        pad(workbook, megabytes := 30 if args.quick else 4 * MAX_BYTES // 2**20)
        table.append(run(f"XLSX that unpacks to over {megabytes:,} MB", workbook))
    save(pd.DataFrame(table), "sheet_scale", args)


if __name__ == "__main__":
    main()
