"""From the last card to the scores: groups are shown, voted on, and given their style points."""

from collections.abc import Iterator, Sequence
from typing import Any

from ofakind.games.protocol import Heard, Json
from ofakind.games.three_of_a_kind import Comparison, RankStyle, compare_round
from ofakind.games.three_of_a_kind.game import PLAYERS, SPACES, rivals
from ofakind.games.three_of_a_kind.transcript import Playback
from ofakind.play.hearing import THE_HOST, THE_TABLE
from ofakind.web.rooms.actions import HOST, PLAYER, SERVER, Answer, action, require
from ofakind.web.rooms.play import Table
from ofakind.web.rooms.players import Player
from ofakind.web.rooms.writing.ballot import Ballot, Decision

ONE_BY_ONE = PLAYERS[-1]  # groups; a class's others come at once


class Reveal:
    """The round stays open to appeals until the table leaves its scores.

    `prompt` holds the arguments of `compare_round` but for the cards, which are by seat.
    """

    def __init__(
        self, table: Table, seats: list[Player], prompt: Json, cards: Sequence[Sequence[str]]
    ) -> None:
        self._table, self._seats, self._prompt, self.written = table, seats, prompt, cards
        self.screening = table.settings.screening
        self.hidden: set[str] = set()
        self.heard: Heard | None = None
        self.compared: tuple[Comparison, ...] = ()
        self.space = 0  # the adjective on the screen; one more, and it is the scores
        self.shown: int | None = 0  # how many of its groups are up; None for all
        self.ballot: Ballot | None = None
        self.ballots = 0  # how many have been opened
        self.appeals: list[Ballot] = []
        self.decisions: list[Decision] = []
        self.followed = 0  # how many decisions the matcher has heard
        self.judged = ""  # "done" or "failed", once a model has been asked about the close calls
        self._model_rulings: list[Json] = []
        self.rankings: dict[int, RankStyle] = {}
        self.ready: set[Player] = set()
        self._dropped: set[frozenset[str]] = set()

    @property
    def stage(self) -> str:
        if self.screening:
            return "screen"
        if self.heard is None or self.unheard:
            return "compare"
        if self.shown is not None:
            return "reveal"
        if self.ballot:
            return "vote"
        if self.owed is not None:
            return "style"
        return "rest" if self.space < SPACES else "scores"

    @property
    def cards(self) -> list[list[str]]:
        """The cards as they count: a hidden answer is a blank."""
        return [["" if text in self.hidden else text for text in card] for card in self.written]

    @property
    def round(self) -> dict[str, Any]:
        return {**self._prompt, "cards": self.cards}

    @property
    def unheard(self) -> list[Decision]:
        return [
            decision for decision in self.decisions[self.followed :] if decision.same is not None
        ]

    @property
    def revealed(self) -> range:
        """The adjectives of which every answer has been shown."""
        return range(min(self.space + (self.shown is None), len(self.compared)))

    @property
    def owed(self) -> int | None:
        """The first adjective whose style point is due, and has not been given."""
        for space in self.revealed:
            given = self.rankings[space].seats[:1] if space in self.rankings else ()
            if (open_to := self.compared[space].style_candidates) and not {*given} & {*open_to}:
                return space
        return None

    def ranking(self, space: int) -> RankStyle:
        """The ranking that the engine asks for, whether or not a point is due."""
        given = self.rankings.get(space, RankStyle(()))
        seats = [seat for seat, _ in rivals(self.compared[space])]
        ranked = dict.fromkeys(seat for seat in (*given.seats, *seats) if seat in seats)
        return RankStyle(tuple(ranked), given.reason)

    def scored(self, space: int) -> Comparison:
        comparison, given = self.compared[space], self.rankings.get(space, RankStyle(()))
        return comparison.with_style(given.seats[:1], given.reason)

    def on_show(self, space: int) -> list[tuple[int, ...]]:
        """The groups that have been revealed, of an adjective that has been reached."""
        everything = space in self.revealed or (self.shown or 0) >= self._steps()
        return self._groups(space)[: None if everything else self.shown]

    def _groups(self, space: int) -> list[tuple[int, ...]]:
        """In the order of showing: clockwise from the chooser or, in a class, the largest first."""
        comparison, seats = self.compared[space], len(self.written)
        if seats > ONE_BY_ONE:
            return sorted(comparison.groups, key=len, reverse=True)
        first = comparison.chooser or 0
        return sorted(comparison.groups, key=lambda group: min((s - first) % seats for s in group))

    def questions(self) -> Iterator[Ballot]:
        """What is left to decide about the answers on show: appeals, then the weightiest calls."""
        calls = [
            c for c in (self.heard or {}).get("close_calls", ()) if c["space"] in self.revealed
        ]
        calls.sort(key=lambda call: (call["space"], -self._writers(call)))
        ballots = [Ballot(call["a"], call["b"], call["space"], call) for call in calls]
        asked = {decision.ballot.pair for decision in self.decisions} | self._dropped
        yield from self.appeals
        if self._table.settings.ask_close_calls:
            yield from (ballot for ballot in ballots if ballot.pair not in asked)

    def model_rulings(self, space: int) -> Iterator[Json]:
        """What the judge said of an adjective's answers, unless people have had the last word."""
        overruled = {d.ballot.pair for d in self.decisions if d.same is not None}
        for ruling in self._model_rulings:
            pair = frozenset((ruling["a"], ruling["b"]))
            if ruling["space"] == space and pair not in overruled and not pair & self.hidden:
                yield ruling

    def settle(self) -> None:
        if self.stage == "reveal" and (self.shown or 0) > self._steps():
            self.shown = None
        if self.stage in ("style", "rest", "scores"):
            self.ballot = next(self.questions(), None)
            self.ballots += bool(self.ballot)
        while self.stage == "style" and (space := self.owed) is not None:
            if len(seats := self.compared[space].style_candidates) > 1:
                break
            self.rankings[space] = RankStyle(seats, "the only answer that could have it")

    def turn_page(self) -> None:
        self.space += 1
        self.shown, self.ready = 0 if self.space < SPACES else None, set()

    @action(SERVER)
    def hear(self, by: str, heard: Heard, judged: str = "", ruled: Sequence[Json] = ()) -> None:
        self.judged = judged or self.judged
        self._model_rulings += ruled
        self.compared = compare_round(referee=Playback([heard]), **self.round)
        self.heard, self.followed = heard, len(self.decisions)

    @action(SERVER)
    def show_group(self, by: str) -> None:
        self.shown = (self.shown or 0) + 1

    @action(HOST)
    def hide(self, by: str, answer: Answer, hidden: bool = True) -> None:
        require(answer and any(answer in card for card in self.written), "Nobody wrote that.")
        self.hidden = self.hidden | {answer} if hidden else self.hidden - {answer}
        self.appeals = [ballot for ballot in self.appeals if answer not in ballot.pair]
        if self.ballot and answer in self.ballot.pair:
            self.ballot = None
        self.heard, self.compared = None, ()

    @action(PLAYER, HOST)
    def appeal(self, by: Player | str, a: Answer, b: Answer) -> None:
        """Ask for a ruling on any two answers that have been shown."""
        spaces = {text: s for s in self.revealed for text in self.compared[s].answers if text}
        require(a in spaces and b in spaces, "Choose two answers that have been shown.")
        require(a != b, "Those two are written exactly alike.")
        ballot = Ballot(a, b, max(spaces[a], spaces[b]))
        waiting = [*self.appeals, *filter(None, [self.ballot])]
        require(all(ballot.pair != other.pair for other in waiting), "That is up for a vote.")
        if isinstance(by, Player):
            decided = any(decision.ballot.pair == ballot.pair for decision in self.decisions)
            require(not decided, "That has been decided. Only the host can ask again.")
            require(all(other.appellant is not by for other in waiting), "One appeal at a time.")
            ballot.appellant = by
        self.appeals.append(ballot)

    @action(PLAYER)
    def vote(self, by: Player, same: bool) -> None:
        require(not self._table.settings.host_decides, "The host decides.")
        self._open_ballot().votes[by] = same

    @action(HOST)
    def decide(self, by: str, same: bool | None) -> None:
        self._close(same, THE_HOST)

    @action(HOST)
    def drop_calls(self, by: str) -> None:
        """Leave this close call, and the others that are waiting, to the matcher."""
        self._open_ballot()
        self._dropped |= {ballot.pair for ballot in self.questions()}
        self.ballot, self.appeals = None, []

    @action(PLAYER, HOST)
    def award(self, by: Player | str, seats: list[int], reason: str = "") -> None:
        """Give the style point to the first of these seats that may have it."""
        space = self.owed
        require(self.stage == "style", "No style point is due.")
        assert space is not None
        comparison = self.compared[space]
        require(by in (HOST, self._seats[comparison.chooser or 0]), "It is not yours to give.")
        if not (isinstance(by, Player) and by.bot):
            reason = "the host's choice" if by == HOST else "the chooser's pick"
        winner = comparison.with_style(seats).style
        require(winner is not None, "That answer cannot have the style point.")
        self.rankings[space] = RankStyle((winner or 0, *seats), reason[:1000])

    @action(PLAYER)
    def go_on(self, by: Player) -> None:
        require(self.stage in ("rest", "scores"), "The table is not ready to go on.")
        self.ready.add(by)

    def count_votes(self) -> None:
        self._close(self._open_ballot().result, THE_TABLE)

    def _close(self, same: bool | None, by: str) -> None:
        ballot = self._open_ballot()
        self.decisions.append(Decision(ballot, same, by, self._table.now, self.space))
        self.appeals = [appeal for appeal in self.appeals if appeal is not ballot]
        self.ballot, self.ready = None, set()

    def _open_ballot(self) -> Ballot:
        require(self.stage == "vote", "There is nothing to decide.")
        assert self.ballot
        return self.ballot

    def _steps(self) -> int:
        """How many steps it takes to show the adjective's groups. One more is a pause."""
        groups = self._groups(self.space)
        if len(self.written) <= ONE_BY_ONE:
            return len(groups)
        return min(sum(len(group) > 1 for group in groups), ONE_BY_ONE) + 1

    def _writers(self, call: Json) -> int:
        comparison = self.compared[call["space"]]
        pair = {call["a"], call["b"]}
        return sum(len(g) for g in comparison.groups if pair & {comparison.answers[s] for s in g})
