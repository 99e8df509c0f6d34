"""Rerun the notebooks in place, and check that their prose still agrees with their outputs.

A cell's metadata may hold, under "ofakind":
  "quick": code to run after the cell with --quick, which makes the notebook small;
  "claims": expressions that restate the cell's prose, and must be true in a full run.
"""

import argparse
import json
import re
import sys
import tempfile
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

FOLDER = Path(__file__).resolve().parent
CELL_SECONDS = 1800  # a first run downloads models
WIDGET = "application/vnd.jupyter.widget-view+json"


def hidden_code(cell, quick):
    """What runs after a cell, unseen by the reader."""
    notes = cell.metadata.get("ofakind", {})
    if quick:
        return notes.get("quick", "")
    return "\n".join(
        f"assert {claim}, {f'the prose no longer holds: {claim}'!r}"
        for claim in notes.get("claims", ())
    )


def execute(notebook, folder, quick):
    """Run every cell in a new kernel."""
    cells = notebook.cells
    notebook.cells = [
        part
        for cell in cells
        for part in (cell, nbformat.v4.new_code_cell(hidden_code(cell, quick)))
    ]
    options = {"timeout": CELL_SECONDS, "startup_timeout": 300, "record_timing": False}
    client = NotebookClient(notebook, store_widget_state=False, coalesce_streams=True, **options)
    client.extra_arguments = ["--log-level=ERROR"]
    client.execute(cwd=folder)
    notebook.cells = notebook.cells[::2]


def tidy(notebook):
    """Keep what reads well without a kernel: no progress bars, and a widget's still picture."""
    code = (cell for cell in notebook.cells if cell.cell_type == "code")
    for count, cell in enumerate(code, 1):
        cell.execution_count = count
        cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
        for output in cell.outputs:
            output.get("data", {}).pop(WIDGET, None)
            if "execution_count" in output:
                output.execution_count = count
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}


def local_paths(notebook):
    """The folders of this machine that a notebook's text mentions."""
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    parts = [(o.get("text"), o.get("data", {}) | {"image/png": None}) for o in outputs]
    folders = {FOLDER.parent, Path.home(), Path(tempfile.gettempdir()), Path(sys.prefix)}
    return sorted(str(f) for f in folders if f.name and f"{f.as_posix()}/" in json.dumps(parts))


def rerun(path, quick):
    """Run one notebook and save it, unless the run is quick. Returns what went wrong, if any."""
    notebook = nbformat.read(path, as_version=4)
    try:
        execute(notebook, path.parent, quick)
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        return re.sub(r"\x1b\[[\d;]*m", "", str(error))
    tidy(notebook)
    if found := local_paths(notebook):
        return f"an output names a folder of this machine: {', '.join(found)}"
    if not quick:
        nbformat.write(notebook, path)
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("notebooks", nargs="*", type=Path, help="default: all of them")
    parser.add_argument("--quick", action="store_true", help="a small run that saves nothing")
    args = parser.parse_args()
    if missing := [str(path) for path in args.notebooks if not path.is_file()]:
        parser.error(f"no such file: {', '.join(missing)}")
    failed = False
    for path in args.notebooks or sorted(FOLDER.glob("*.ipynb")):
        start = time.perf_counter()
        trouble = rerun(path, args.quick)
        print(
            f"{path.name}: {'FAILED' if trouble else 'ran'} in {time.perf_counter() - start:.0f} s"
        )
        if trouble:
            failed = True
            print(trouble, file=sys.stderr)
        sys.stdout.flush()
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
