"""`ofakind train`: fit the matcher again with your labelled pairs and rulings."""

import argparse
import shlex
from pathlib import Path
from typing import TYPE_CHECKING

from ofakind.cli.options import add_model_options, note_unused_rulings, out_from
from ofakind.errors import InputError
from ofakind.terminal import note, print_json, printable

if TYPE_CHECKING:
    from ofakind.matcher.labelled import Pair


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "pairs",
        nargs="*",
        metavar="PAIRS",
        help="files with columns a, b and label (1 for a match), and any category",
    )
    parser.add_argument("--out", default="matcher.npz", metavar="FILE", help="default: %(default)s")
    parser.add_argument("--force", action="store_true", help="replace an earlier matcher file")
    parser.add_argument("--json", action="store_true", help="print JSON")
    add_model_options(parser)


def run(args: argparse.Namespace) -> None:
    out = _destination(args)
    note_unused_rulings(args)
    pairs = _pairs(args)
    if not (pairs or args.embedding_model or args.reader_model):
        raise InputError("give labelled pairs, --rulings FILE or another model to train with")

    from ofakind.matcher.learning.retraining import train

    note(f"Fitting the classifier with {len(pairs):,} of your pairs added. It may take minutes.")
    result = train(pairs, args.matcher or "full", args.embedding_model, args.reader_model)
    result.classifier.save(out)
    if args.json:
        keys = ("pairs", "learned_from", "before", "after", "p_value", "conclusion")
        print_json({"out": str(out)} | {key: getattr(result, key) for key in keys})
        return
    if result.before is not None:
        print(f"Held-out accuracy on your pairs: {result.before:.1%} before, ", end="")
        print(f"{result.after:.1%} after.")
    if pairs:
        print(result.conclusion)
    fitted_to = {
        "--matcher": args.matcher,
        "--embedding-model": args.embedding_model,
        "--reader-model": args.reader_model,
        "--classifier": str(out),
    }
    options = shlex.join(word for option in fitted_to.items() if option[1] for word in option)
    print(printable(f"Wrote {out}. Use it with {options}"))


def _destination(args: argparse.Namespace) -> Path:
    from ofakind.matcher.classifier import load_classifier

    return out_from(args, load_classifier)


def _pairs(args: argparse.Namespace) -> list["Pair"]:
    from ofakind.matcher.labelled import Pair
    from ofakind.matcher.pair_files import read_pairs
    from ofakind.rulings.ruling import Rulings

    pairs = [pair for file in args.pairs for pair in read_pairs(file, labelled=True)]
    if args.rulings and not Path(args.rulings).expanduser().is_file():
        raise InputError(f"{args.rulings}: no such rulings file")
    peoples = (ruling for ruling in Rulings(args.rulings) if not ruling.model)
    return pairs + [Pair(r.a, r.b, r.category, r.same) for r in peoples]
