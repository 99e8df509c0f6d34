"""What the experiments share: their options and where their tables go."""

import argparse
from pathlib import Path

import pandas as pd

RESULTS = Path(__file__).parent / "results"


def arguments(question: str | None, *, public_data: bool = False) -> argparse.ArgumentParser:
    """A parser with `--quick`, and with the folder of public data if the experiment uses it."""
    parser = argparse.ArgumentParser(description=question)
    parser.add_argument("--quick", action="store_true", help="a small run that saves nothing")
    if public_data:
        parser.add_argument("data", type=Path, help="the public data; see experiments/README.md")
    return parser


def save(table: pd.DataFrame, name: str, args: argparse.Namespace) -> None:
    """Print a result table, and keep it in results/ unless the run was a quick one."""
    print(f"\n{name}\n{table.to_string(index=False, float_format='{:.4g}'.format)}", flush=True)
    if not args.quick:
        RESULTS.mkdir(exist_ok=True)
        table.to_csv(RESULTS / f"{name}.csv", index=False, float_format="%.6g")
