"""Seating a bot beside a sheet of people's answers, and scoring it there."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple, cast

from ofakind.bots.writers.base import Writer, fill_card
from ofakind.errors import InputError, OfakindError
from ofakind.games.three_of_a_kind import Comparison, Phase, Round, View
from ofakind.games.three_of_a_kind.definition import THREE_OF_A_KIND
from ofakind.games.three_of_a_kind.game import SPACES
from ofakind.games.three_of_a_kind.scoring import compare, repeated_spaces
from ofakind.matcher import Matcher
from ofakind.plugins import describe_error
from ofakind.sheets import read_sheet
from ofakind.sheets.sheet import Prompt, Sheet
from ofakind.tables.reading import Source
from ofakind.tournament.field import Bots, entries_of
from ofakind.tournament.schedule import derive_seed

if TYPE_CHECKING:
    from pandas import DataFrame


class Seating(NamedTuple):
    """`table` has a row for each bot, and `answers` one for each of its answers."""

    table: "DataFrame"
    answers: "DataFrame"


def seat_beside(
    sheet: Sheet | Source, bots: Bots, matcher: Matcher | None = None, *, seed: int = 0
) -> Seating:
    """Let each bot alone play the sheet's prompts as one more player. No style point is given.

    A bot sees the people's answers to a round only after it has written its own.
    """
    import pandas as pd

    sheet, matcher = sheet if isinstance(sheet, Sheet) else read_sheet(sheet), matcher or Matcher()
    rows, answers = [], []
    for entry in entries_of(bots, THREE_OF_A_KIND.name):
        bot = cast(Writer, entry.make())
        played = list(_play(sheet, entry.name, bot, matcher, derive_seed(seed, "guest")))
        *people, points = map(sum, zip(*(c.points for c in played), strict=True))
        own = [_row(entry.name, comparison) for comparison in played]
        place = 1 + sum(theirs > points for theirs in people) if sheet.players else None
        standing = {"points": points, "place": place, "people": len(people)}
        rows.append({"bot": entry.name, **standing, **_rates(pd.DataFrame(own))})
        answers += own
    return Seating(pd.DataFrame(rows), pd.DataFrame(answers))


def _play(
    sheet: Sheet, name: str, bot: Writer, matcher: Matcher, seed: int
) -> Iterator[Comparison]:
    cards = [card for prompts in sheet.rounds for card in _cards(prompts)]
    seat = len(sheet.players) or max(len(prompt.answers) for card in cards for prompt in card)
    scores, history = (0,) * (seat + 1), list[Round]()
    for number, prompts in enumerate(cards, 1):
        category, adjectives = prompts[0].category, tuple(p.adjective for p in prompts)
        view = View(
            seat, seat + 1, Phase.WRITE, number, 0, scores, (*history,), (), category, adjectives
        )
        try:
            if history:
                bot.observe(history[-1])
            else:
                bot.prepare()
                bot.start(seat, seat + 1, seed)
            own = fill_card(bot, view)
        except OfakindError:
            raise
        except Exception as error:
            raise InputError(f"{name} failed on {category!r}: {describe_error(error)}") from error
        spaces = [[*_by_seat(sheet, p, seat), text] for p, text in zip(prompts, own, strict=True)]
        # Without names, nothing says which answers share a card.
        seats = range(0 if sheet.players else seat, seat + 1)
        repeats = {
            s: repeated_spaces([texts[s] for texts in spaces], matcher, category) for s in seats
        }
        compared = tuple(
            compare(
                category,
                adjective,
                spaces[at],
                matcher,
                void=(s for s in seats if at in repeats[s]),
            )
            for at, adjective in enumerate(adjectives)
        )
        history.append(Round(number, 0, category, compared))
        scores = tuple(map(sum, zip(scores, *(c.points for c in compared), strict=True)))
        yield from compared


def _cards(prompts: Sequence[Prompt]) -> list[Sequence[Prompt]]:
    """A round's answered prompts as one card, or one by one if they make none."""
    prompts = [prompt for prompt in prompts if any(prompt.answers)]
    whole = len(prompts) <= SPACES and len({prompt.category for prompt in prompts}) == 1
    return [prompts] if whole else [[prompt] for prompt in prompts]


def _by_seat(sheet: Sheet, prompt: Prompt, seats: int) -> list[str]:
    if not sheet.players:
        return [*prompt.answers, *[""] * (seats - len(prompt.answers))]
    written = dict(zip(prompt.players, prompt.answers, strict=True))
    return [written.get(player, "") for player in sheet.players]


def _row(name: str, said: Comparison) -> dict[str, object]:
    seat = len(said.answers) - 1
    sizes = [len(group) - (seat in group) for group in said.groups]
    people = sum(sizes)
    return {
        "bot": name,
        "category": said.category,
        "adjective": said.adjective,
        "answer": said.answers[seat],
        "points": said.points[seat],
        "matched": sum(len(group) - 1 for group in said.groups if seat in group) / max(people, 1),
        "people_matched": sum(n * (n - 1) for n in sizes) / max(people * (people - 1), 1),
    }


def _rates(answers: "DataFrame") -> dict[str, float]:
    from ofakind.tournament.statistics.agreement import ratio_of_sums

    own, theirs = answers["matched"].to_numpy(), answers["people_matched"].to_numpy()
    ratio = dict(zip(("people_ratio", "low", "high"), ratio_of_sums(own, theirs, 0), strict=True))
    return {"matched": own.mean(), "people_matched": theirs.mean(), **ratio}
