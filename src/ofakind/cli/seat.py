"""`ofakind seat`: score bots beside a sheet of people's answers."""

import argparse
import json

from ofakind.cli.options import add_matcher_options, matcher_from
from ofakind.cli.running import quiet_bots
from ofakind.terminal import print_json, print_table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sheet", help="any sheet that `ofakind adjudicate` reads")
    parser.add_argument("--bots", required=True, metavar="A,B,...", help="each plays on its own")
    parser.add_argument("--seed", type=int, default=0, help="for a bot that samples")
    parser.add_argument("--json", action="store_true", help="print JSON")
    add_matcher_options(parser)


def run(args: argparse.Namespace) -> None:
    from ofakind.tournament.guests import seat_beside
    from ofakind.tournament.statistics.display import figures

    with quiet_bots():
        table, answers = seat_beside(args.sheet, args.bots, matcher_from(args), seed=args.seed)
    if args.json:
        frames = {"bots": table, "answers": answers}
        return print_json(
            {key: json.loads(t.to_json(orient="records")) for key, t in frames.items()}
        )
    print_table(
        ("prompt", "bot", "answer", "points"),
        (
            (f"{a.adjective} {a.category}".strip(), a.bot, a.answer, a.points)
            for a in answers.itertuples()
        ),
    )
    print()
    ratios = figures(table, "people_ratio", "", ".2f")
    rows = (
        (b["bot"], b["points"], f"{b['place']} of {b['people'] + 1}" if b["place"] else "-", ratio)
        for b, ratio in zip(table.to_dict("records"), ratios, strict=True)
    )
    print_table(("bot", "points", "place", "matches, where a typical person has 1"), rows, "Scores")
