"""The option by which a command is given a language model as its judge."""

import argparse
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ofakind.llm import ModelJudge


def add_judge_option(parser: argparse.ArgumentParser) -> None:
    """Add `--judge`."""
    parser.add_argument(
        "--judge",
        metavar="SPEC",
        help="a language model that rules on close calls: url=...,model=... or, locally, model=...",
    )


def judge_from(args: argparse.Namespace) -> "ModelJudge | None":
    """The judge that `--judge` describes, if it was given."""
    if args.judge is None:
        return None
    from ofakind.llm import ModelJudge

    return ModelJudge.from_spec(args.judge)
