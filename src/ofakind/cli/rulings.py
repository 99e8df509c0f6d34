"""`ofakind rulings`: add, list, remove and import people's rulings."""

import argparse

from ofakind.errors import InputError
from ofakind.matcher.precedents import Precedents
from ofakind.rulings.ruling import DEFAULT_FILE, Ruling, Rulings, warn_of_reversals
from ofakind.terminal import note, print_json, print_table, printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)

    add = actions.add_parser("add", help="rule on two answers, however sure the matcher is")
    add.add_argument("a")
    add.add_argument("b")
    verdict = add.add_mutually_exclusive_group(required=True)
    verdict.add_argument("--same", action="store_true", help="they match")
    verdict.add_argument("--different", action="store_true", help="they do not match")

    list_ = actions.add_parser("list", help="show the rulings, and any that contradict each other")

    remove = actions.add_parser("remove", help="take a ruling back")
    remove.add_argument("a", help="one answer, or the ruling's number in the list")
    remove.add_argument("b", nargs="?", help="the other answer")

    import_ = actions.add_parser("import", help="add the rulings of a filled-in file of disputes")
    import_.add_argument("file")

    for action in (add, remove):
        action.add_argument("--category", default="", help="its scope (default: all categories)")
    for action in (add, import_):
        action.add_argument("--by", default="", metavar="NAME", help="who (default: your login)")
    for action, act in ((add, _add), (list_, _list), (remove, _remove), (import_, _import)):
        action.add_argument(
            "--rulings", default=DEFAULT_FILE, metavar="FILE", help="default: %(default)s"
        )
        action.add_argument("--json", action="store_true", help="print JSON")
        action.set_defaults(act=act)


def run(args: argparse.Namespace) -> None:
    rulings = Rulings(args.rulings)
    shown = args.act(args, rulings)
    # A change is checked only where it lands, so that it stays quick in a long file.
    contradictions = Precedents(rulings).contradictions_of(shown)
    for contradiction in contradictions:
        note(f"warning: {printable(contradiction)}")
    if args.json:
        clashes = [found.to_json() for found in contradictions]
        print_json({"rulings": [ruling.to_json() for ruling in shown], "contradictions": clashes})


def _say(args: argparse.Namespace, message: str) -> None:
    if not args.json:
        print(printable(message))


def _add(args: argparse.Namespace, rulings: Rulings) -> list[Ruling]:
    ruling = Ruling(args.a, args.b, args.same, args.category, args.by)
    warn_of_reversals(rulings.add(ruling), [ruling])
    _say(args, f"Saved in {rulings.path}: {ruling}")
    return [ruling]


def _import(args: argparse.Namespace, rulings: Rulings) -> list[Ruling]:
    from ofakind.sheets import import_disputes

    filled = import_disputes(args.file, rulings, args.by)
    _say(args, f"Rulings imported into {rulings.path}: {len(filled)}")
    return filled


def _list(args: argparse.Namespace, rulings: Rulings) -> list[Ruling]:
    listed = list(rulings)
    if not listed:
        note(f"There are no rulings in {rulings.path}")
    elif not args.json:
        precedents = Precedents(rulings)

        def word(ruling: Ruling) -> str:
            aside = ", set aside" if precedents.sets_aside(ruling) else ""
            return ("same" if ruling.same else "different") + aside

        rows = (
            (n, r.a, r.b, word(r), r.category or "(all)", r.author, r.at)
            for n, r in enumerate(listed, 1)
        )
        print_table(("#", "a", "b", "ruling", "category", "by", "at"), rows)
    return listed


def _remove(args: argparse.Namespace, rulings: Rulings) -> list[Ruling]:
    if args.b is None:
        found = [ruling for n, ruling in enumerate(rulings, 1) if str(n) == args.a]
    else:
        question = Ruling(args.a, args.b, True, args.category).question
        found = [ruling for ruling in rulings if ruling.question == question]
    if not found:
        raise InputError(
            f"{rulings.path}: no such ruling. Give its number in `ofakind rulings list`, "
            "or both of its answers and any --category."
        )
    for ruling in rulings.remove(*found):
        _say(args, f"Removed from {rulings.path}: {ruling}")
    return found
