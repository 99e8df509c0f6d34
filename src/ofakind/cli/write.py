"""`ofakind write`: a bot answers one prompt, a card of three, or a file of prompts."""

import argparse
from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING, cast

from ofakind.errors import InputError, OfakindError
from ofakind.games.three_of_a_kind import Phase, View
from ofakind.games.three_of_a_kind.game import SPACES
from ofakind.limits import MAX_ANSWER_LENGTH
from ofakind.terminal import print_json, print_table, printable, progress

if TYPE_CHECKING:
    from ofakind.bots.writers import Candidate, Writer

Card = tuple[str, tuple[str, ...]]  # a category and its adjectives
Answered = tuple[str, str, str, list["Candidate"]]
_PLAYERS = 4  # at the table that the bot imagines
_FORESEEN = 16  # prompts that the bot hears ahead


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("category", nargs="?", metavar="CATEGORY", help='such as "Zoo Animals"')
    parser.add_argument(
        "adjectives",
        nargs="*",
        metavar="ADJECTIVE",
        help="up to three, which get different answers; with none, the most obvious member",
    )
    parser.add_argument("--prompts", metavar="FILE", help="a file with category and adjective")
    parser.add_argument("--bot", default="embedding", help="a writer; by default, embedding")
    parser.add_argument(
        "--top", type=int, default=0, metavar="N", help="show N candidates, and why"
    )
    parser.add_argument("--seed", type=int, default=0, help="for a bot that samples")
    parser.add_argument("--json", action="store_true", help="print one line of JSON per prompt")


def run(args: argparse.Namespace) -> None:
    from ofakind.bots.registry import find_bot

    if args.top < 0:
        raise InputError(f"--top must be 0 or more, not {args.top}")
    entry = find_bot(args.bot, "three-of-a-kind")
    cards, bot, rows = _cards(args), cast("Writer", entry.make()), []
    with progress(len(cards), "prompt", show=bool(args.prompts)) as bar:
        for answered in _answers(bot, entry.name, cards, args):
            if args.json:
                _print_line(answered, args.top)
            else:
                rows.append(answered)
            bar.update()
    if not args.json:
        _print_rows(rows, args)


def _cards(args: argparse.Namespace) -> list[Card]:
    if (args.category is None) == (args.prompts is None):
        raise InputError('give either a prompt, as in "Zoo Animals" Heaviest, or --prompts FILE')
    if args.prompts is not None:
        from ofakind.sheets import read_prompts

        return [(topic, (adjective,)) for topic, adjective in read_prompts(args.prompts)]
    if len(args.adjectives) > SPACES:
        raise InputError(f"give at most {SPACES} adjectives, each in quotes if it has spaces")
    if not args.category.strip():
        raise InputError("the category is blank")
    if max(map(len, (args.category, *args.adjectives))) > MAX_ANSWER_LENGTH:
        raise InputError(f"a category or adjective may have {MAX_ANSWER_LENGTH} characters at most")
    return [(args.category, tuple(args.adjectives) or ("",))]


def _answers(
    bot: "Writer", name: str, cards: list[Card], args: argparse.Namespace
) -> Iterator[Answered]:
    prompt = "as it got ready"
    try:
        bot.prepare()
        bot.start(0, _PLAYERS, args.seed)
        for number, (category, adjectives) in enumerate(cards):
            prompt = f"on {' '.join((*adjectives, category)).strip()!r}"
            if number % _FORESEEN == 0:
                coming = cards[number : number + _FORESEEN]
                bot.foresee([(topic, card) for topic, spaces in coming for card in spaces])
            for adjective, answer in zip(adjectives, _fill(bot, category, adjectives), strict=True):
                top = bot.candidates(category, adjective, args.top) if args.top else []
                yield category, adjective, answer, top
    except OfakindError:
        raise
    except Exception as error:
        raise InputError(f"{name} failed {prompt}: {type(error).__name__}: {error}") from error


def _fill(bot: "Writer", category: str, adjectives: tuple[str, ...]) -> list[str]:
    from ofakind.bots.writers.base import fill_card

    view = View(0, _PLAYERS, Phase.WRITE, 1, 0, (0,) * _PLAYERS, (), (), category, adjectives)
    return fill_card(bot, view)


def _print_line(answered: Answered, top: int) -> None:
    category, adjective, answer, candidates = answered
    line: dict[str, object] = {"category": category, "adjective": adjective, "answer": answer}
    if top:
        line["candidates"] = [
            asdict(found) | {"probability": round(found.probability, 4)} for found in candidates
        ]
    print_json(line)


def _print_rows(rows: list[Answered], args: argparse.Namespace) -> None:
    if args.top:
        for category, adjective, answer, candidates in rows:
            title = f"{adjective} {category}: {answer}".strip()
            cells = [(c.answer, f"{c.probability:.1%}", c.reason) for c in candidates]
            if cells:
                print_table(("candidate", "probability", "why"), cells, title)
            else:
                print(printable(f"{title} (this bot lists no candidates)"))
            print()
    elif len(rows) == 1 and not args.prompts:
        print(printable(rows[0][2]))
    else:
        print_table(("category", "adjective", "answer"), (row[:3] for row in rows))
