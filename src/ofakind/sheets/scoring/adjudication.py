"""A scored sheet, and the forms that it is handed on in."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from ofakind.files import FileName
from ofakind.games.three_of_a_kind.game import ROUNDS
from ofakind.games.three_of_a_kind.scoring import CHALLENGE_PLAYERS, challenge_rating, winners
from ofakind.matcher.precedents import Contradiction
from ofakind.sheets.scoring.outcome import CloseCall, Group, Outcome
from ofakind.sheets.scoring.page import sheet_html
from ofakind.sheets.scoring.summary import layout_json, summary_lines
from ofakind.sheets.scoring.wording import listed
from ofakind.sheets.sheet import Layout, Prompt
from ofakind.tables.writing import save_table
from ofakind.terminal import counted

if TYPE_CHECKING:
    import pandas as pd

_COLUMNS = ("round", "category", "adjective", "player", "answer", "group", "count", "reason")


@dataclass(frozen=True, repr=False)
class Adjudication:
    """A sheet's groups, scores and open questions."""

    players: tuple[str, ...]
    outcomes: tuple[Outcome, ...]  # one for each prompt
    disputes: tuple[CloseCall, ...]  # the most points expected to change first
    contradictions: tuple[Contradiction, ...]
    rounds: int  # that have any answer
    layout: Layout = field(default=Layout(), compare=False)

    @cached_property
    def scores(self) -> dict[str, int]:
        """Each player's points. In the 2-player challenge both have the team's."""
        scores = dict.fromkeys(self.players, 0)
        for outcome in self.outcomes:
            for player, points in outcome.points.items():
                scores[player] += points
        return scores

    @property
    def groups(self) -> tuple[Group, ...]:
        """Every prompt's groups, groups of one included."""
        return tuple(group for outcome in self.outcomes for group in outcome.groups)

    @property
    def owed(self) -> tuple[Outcome, ...]:
        """The prompts whose style point has yet to be given."""
        return tuple(outcome for outcome in self.outcomes if outcome.owed)

    @property
    def challenge(self) -> bool:
        """Whether this is the co-operative 2-player challenge."""
        return len(self.players) == CHALLENGE_PLAYERS

    @property
    def rating(self) -> str | None:
        """The team's rating band after a full 2-player challenge."""
        rated = self.challenge and self.rounds == ROUNDS
        return challenge_rating(self.scores[self.players[0]]) if rated else None

    @property
    def winners(self) -> tuple[str, ...]:
        """The players with the most points."""
        seats = winners(list(self.scores.values())) if self.players else ()
        return tuple(self.players[seat] for seat in seats)

    @property
    def standing(self) -> str:
        """The result in one sentence."""
        if not self.players:
            answers = sum(len(group.answers) for group in self.groups)
            groups = counted(len(self.groups), "group")
            return (
                f"{counted(answers, 'answer')} in {groups}. With no players, there are no scores."
            )
        points = counted(self.scores[self.winners[0]], "point")
        if self.challenge:
            rating = f": {self.rating}" if self.rating else ". A rating takes six rounds."
            return f"2-player challenge: the team has {points}{rating}"
        open_ = " so far" if self.disputes or self.owed else ""
        return f"Most points{open_}: {listed(self.winners)}, with {points}."

    @property
    def summary(self) -> tuple[str, ...]:
        """A line on the players and prompts that were read, and one on anything left out."""
        return summary_lines(self.players, self._prompts(), self.layout)

    def _prompts(self) -> list[Prompt]:
        return [outcome.prompt for outcome in self.outcomes]

    def to_json(self) -> dict[str, object]:
        """What `ofakind adjudicate --json` prints."""
        return {
            "scores": self.scores,
            "winners": list(self.winners),
            "challenge": self.challenge,
            "rating": self.rating,
            "groups": [_group_json(group) for group in self.groups],
            "disputes": [dispute.to_json() for dispute in self.disputes],
            "style_owed": [
                {**_place(outcome.prompt), "candidates": list(outcome.style_candidates)}
                for outcome in self.owed
            ],
            "blanks": [
                {**_place(outcome.prompt), "player": player or None, "written": written}
                for outcome in self.outcomes
                for player, written in outcome.blanks
            ],
            "contradictions": [found.to_json() for found in self.contradictions],
            "layout": layout_json(self.players, self._prompts(), self.layout),
        }

    def to_frame(self) -> "pd.DataFrame":
        """One row for each answer, with its group and points."""
        import pandas as pd

        return pd.DataFrame(self._rows(), columns=self._columns())

    def save(self, path: FileName) -> None:
        """Write one row for each answer as CSV, TSV, XLSX or JSON lines. It reads as a sheet."""
        save_table(path, self._columns(), self._rows())

    def _columns(self) -> list[str]:
        if self.players:
            return [*_COLUMNS, "chooser", "style", "points", "total"]
        return [column for column in _COLUMNS if column != "player"]

    def _rows(self) -> Iterator[list[object]]:
        for outcome in self.outcomes:
            prompt = outcome.prompt
            place = list(_place(prompt).values())
            style = next((group.players[0] for group in outcome.groups if group.style), "")
            awards = [prompt.chooser or "", "owed" if outcome.owed else style]
            for player, points, cells in _answer_cells(outcome):
                if self.players:
                    yield [*place, player, *cells, *awards, points, self.scores[player]]
                else:
                    yield [*place, *cells]

    def __repr__(self) -> str:
        return (
            f"<Adjudication: scores {self.scores}, {len(self.groups)} groups, "
            f"{len(self.disputes)} close calls, {len(self.owed)} style points owed>"
        )

    def _repr_html_(self) -> str:
        scores = {} if self.challenge else self.scores
        return sheet_html(
            self.summary, self.standing, scores, self.outcomes, self.disputes, self.contradictions
        )


def _place(prompt: Prompt) -> dict[str, object]:
    return {"round": prompt.round, "category": prompt.category, "adjective": prompt.adjective}


def _group_json(group: Group) -> dict[str, object]:
    lists = {"answers": list(group.answers), "players": list(group.players)}
    return {**vars(group), **lists, "count": len(group.answers)}


def _answer_cells(outcome: Outcome) -> Iterator[tuple[str, int, list[object]]]:
    for number, group in enumerate(outcome.groups, 1):
        for index, answer in enumerate(group.answers):
            player = group.players[index] if group.players else ""
            yield player, group.points, [answer, number, len(group.answers), group.reason]
    for player, written in outcome.blanks:
        yield player, 0, [written, None, None, "blank"]
