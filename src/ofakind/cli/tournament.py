"""`ofakind tournament`: run or resume a tournament, or work with the results of one."""

import argparse
import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ofakind.cli.judging import add_judge_option, judge_from
from ofakind.cli.running import add_run_options, given_settings, quiet_bots
from ofakind.errors import InputError
from ofakind.games.registry import GAMES
from ofakind.terminal import note, print_json

if TYPE_CHECKING:
    from ofakind.llm import ModelJudge
    from ofakind.rulings.ruling import Rulings
    from ofakind.tournament.results import Results

RULINGS_FILE = "rulings.json"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "game",
        metavar="GAME",
        help="three-by-three, three-of-a-kind, a tournament's TOML file, or a folder of results",
    )
    parser.add_argument(
        "--bots", metavar="A,B,...", help="the field, as in 'memory,my.py:Bot[x=1]'"
    )
    parser.add_argument("--table", metavar="A,B,...", help="one fixed line-up; seats still rotate")
    parser.add_argument(
        "--games", type=int, metavar="N", help="default: 1000, or 100 in 3 of a Kind"
    )
    parser.add_argument("--gauntlet", metavar="BOT", help="one bot at every table, against --bots")
    parser.add_argument(
        "--sweep",
        action="append",
        metavar="KEY=A,B,...",
        help="enter a bot once for each value of a parameter; may be repeated",
    )
    add_run_options(parser)
    add_judge_option(parser)
    stored = parser.add_argument_group("with a folder of results")
    stored.add_argument("--add", metavar="BOT", help="add a bot, and play only its games")
    stored.add_argument("--repair", action="store_true", help="mend damaged files of games")
    after = parser.add_argument_group("with the results")
    after.add_argument("--details", action="store_true", help="add head-to-head and seat tables")
    after.add_argument("--export", metavar="DIR", help="write the tidy tables here")
    after.add_argument(
        "--format", choices=("parquet", "csv"), default="parquet", help="of --export"
    )
    after.add_argument("--record", type=int, metavar="N", help="print game N's record, as JSON")
    folder = parser.add_argument_group(
        "with a folder of three-of-a-kind results",
        f"Rulings are kept in its {RULINGS_FILE}, unless --rulings names a file.",
    )
    folder.add_argument("--review", action="store_true", help="rule on the close calls")
    folder.add_argument("--export-disputes", metavar="FILE", help="write them to a spreadsheet")
    folder.add_argument("--import-disputes", metavar="FILE", help="read the filled-in spreadsheet")
    folder.add_argument("--rescore", metavar="DIR", help="score the same games again, into DIR")


def run(args: argparse.Namespace) -> None:
    settings = given_settings(args, "bots", "table", "games", "gauntlet")
    if args.sweep:
        from ofakind.tournament.sweep import read_sweep

        settings["sweep"] = read_sweep(args.sweep)
    judge = judge_from(args)
    if args.game not in GAMES and Path(args.game).expanduser().is_dir():
        results = _reopen(args, settings, judge)
    elif args.game in GAMES or args.game.lower().endswith(".toml"):
        results = _play(args, settings)
        if judge and results.deals:
            results = _settle(args, results, {}, judge)
    else:
        raise InputError(
            f"there is no game, TOML file or folder of results named {args.game!r}. "
            f"The games are {' and '.join(GAMES)}."
        )
    if not results.deals and (args.repair or (args.max_tokens, args.max_cost) != (None, None)):
        return print_json({"games": 0, "standings": []}) if args.json else None
    if args.record is not None:
        print_json(results.record(args.record).document())
    else:
        _show(results, args)
    if args.export:  # last, so that a folder that cannot be written does not cost the standings
        note(f"Wrote {', '.join(map(str, results.export(args.export, args.format)))}")
    if faults := results.standings.faults:
        game, fault = next((game, game.fault) for game in results.summaries() if game.fault)
        note(
            f"warning: {faults:,} forfeited. The first is game {game.game}, "
            f"by {game.bots[fault.seat]}: {fault.cause}"
        )


def _show(results: "Results", args: argparse.Namespace) -> None:
    from ofakind.tournament.statistics import display

    agree = (args.details or "prompts" in results.settings["rules"]) and len(results.agreement)
    if args.json:
        tables = ("agreement", "agreement_by_round") if agree else ()
        more = {
            name: json.loads(getattr(results, name).to_json(orient="records")) for name in tables
        }
        return print_json(results.standings.to_json() | more)
    printout = results.standings.printout(args.details)
    printout.tables.extend([display.agreement(results.agreement)] if agree else ())
    printout.show()


def _running(args: argparse.Namespace) -> dict[str, Any]:
    return {key: getattr(args, key) for key in ("jobs", "scheduler", "max_tokens", "max_cost")}


def _play(args: argparse.Namespace, settings: dict[str, Any]) -> "Results":
    from ofakind.tournament.config import load_tournament
    from ofakind.tournament.tournament import Tournament

    if _reviewing(args) or args.add or args.repair or (args.rescore and not args.judge):
        raise InputError(
            "to review, rescore, repair or add to a run, give its folder in place of the game"
        )
    if args.judge and not args.rescore:
        raise InputError("with a game, --judge needs --rescore DIR, for the games as it rules")
    with quiet_bots():
        tournament = (Tournament if args.game in GAMES else load_tournament)(args.game, **settings)
        if args.judge and "matcher" not in tournament.settings()["versions"]:
            raise InputError("this game has no answers for --judge to rule on")
        try:
            return tournament.run(args.out, **_running(args))
        except KeyboardInterrupt:
            if args.out:
                note(f"The games so far are in {args.out}. The same command resumes the run.")
            raise


def _reopen(
    args: argparse.Namespace, settings: dict[str, Any], judge: "ModelJudge | None"
) -> "Results":
    from ofakind.tournament.league import add_bot
    from ofakind.tournament.results import load_results
    from ofakind.tournament.storage.store import repair

    if args.repair:
        note(repair(Path(args.game).expanduser()))
    if args.add:
        if settings.keys() - {"games"} or args.out or args.rescore or judge or _reviewing(args):
            raise InputError(
                "--add keeps the run's own settings and folder; only --games can change"
            )
        with quiet_bots():
            return add_bot(args.game, args.add, **settings, **_running(args))
    results = load_results(args.game)
    if settings.keys() - {"matcher", "rulings"} or args.out or args.jobs or args.scheduler:
        raise InputError(f"to extend the run in {args.game}, repeat its command with more --games")
    if settings and not (args.rescore or judge or _reviewing(args)):
        raise InputError("another matcher or other rulings need --rescore DIR")
    return _settle(args, results, settings, judge)


def _settle(
    args: argparse.Namespace,
    results: "Results",
    settings: dict[str, Any],
    judge: "ModelJudge | None",
) -> "Results":
    """Have a model and then a person rule on the close calls, and rescore, as far as is asked."""
    from ofakind.rulings.ruling import Rulings
    from ofakind.tournament.review import consult, rescore

    rulings = Rulings(settings.get("rulings", results.folder / RULINGS_FILE))
    if judge:
        made = consult(results, judge, rulings, max_tokens=args.max_tokens, max_cost=args.max_cost)
        note(f"Close calls that {judge.model_name} settled: {len(made):,}.")
    if judge or _reviewing(args):
        _review(args, results, rulings)
    if args.rescore:
        if not len(rulings) and not judge and "matcher" not in settings:
            raise InputError(f"{rulings.path}: there are no rulings to rescore with")
        with quiet_bots():
            return rescore(results, args.rescore, rulings, matcher=settings.get("matcher"))
    return results


def _reviewing(args: argparse.Namespace) -> bool:
    return bool(args.review or args.export_disputes or args.import_disputes)


def _review(args: argparse.Namespace, results: "Results", rulings: "Rulings") -> None:
    from ofakind.matcher import Dispute, Matcher
    from ofakind.sheets import Review, TerminalReview, export_disputes, import_disputes
    from ofakind.sheets.review.spreadsheet import check_export
    from ofakind.tournament.review import disputes

    review = Review(disputes(results), Matcher("lexical", rulings=rulings))
    if args.import_disputes:
        import_disputes(args.import_disputes, rulings)
    if args.review:
        TerminalReview().conduct(review)
    still_open = [question for question in review.questions() if isinstance(question, Dispute)]
    if args.export_disputes:
        check_export(args.export_disputes, rulings)
        export_disputes(still_open, args.export_disputes)
    note(f"Close calls left: {len(still_open):,}. Rulings in {rulings.path}: {len(rulings):,}.")
    if len(rulings) and not args.rescore:
        note("The standings are as played; --rescore DIR applies the rulings.")
