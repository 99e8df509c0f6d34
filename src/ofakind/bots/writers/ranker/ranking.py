"""Forecasting people's answers to a prompt, with the evidence for each."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, partial

import numpy as np

from ofakind.bots.writers.forecast import Forecast
from ofakind.games.three_of_a_kind import default_categories
from ofakind.language.vocabulary import Board

from . import network
from .evidence import Witness, allowed
from .knowledge import ANY_KIND, Knowledge, shipped_boards
from .names import usual_name
from .normal_form import normal_form
from .wording import PLAIN, answer_key, read_adjective, read_category

CANDIDATES = 16  # in a forecast
_SOURCES = 2  # cited for an answer
_NEAR_LIST = 0.7  # the least cosine at which another category's list says what comes first
_CONTENDER = 0.4  # an answer's least share of the leader's probability, to be put in that order


class Ranker:
    """Forecasts any prompt from a body of knowledge."""

    def __init__(self, boards: Sequence[Board], model: network.Network) -> None:
        self.knowledge = Knowledge(boards)
        self._witness, self._model = Witness(self.knowledge), model
        # The deck's categories have full lists, so nothing else can be a member.
        closed = set(map(_subject, default_categories()))
        self._members: dict[tuple[str, bool], dict[str, str]] = defaultdict(dict)
        for board in boards:
            if (subject := _subject(board.category)) in closed:
                self._members[subject].update({answer_key(name): name for name in board.shares})

    def forecast(self, category: str, adjective: str) -> Forecast:
        """The likeliest answers. Those of a prompt that was labelled keep their shares."""
        shares = self.shares(category, adjective)
        if board := self.knowledge.board(category, adjective):
            members = self._members.get(_subject(category))
            names = (a for a in board.shares if not members or answer_key(a) in members)
            labelled = {a: board.shares[a] for a in allowed(names, category, adjective)}
            taken = set(map(answer_key, labelled))
            rest = {a: share for a, share in shares.items() if answer_key(a) not in taken}
            left = max(1 - sum(labelled.values()), 0.01)
            scale = min(left / (1 - sum(shares.values()) + sum(rest.values())), 1)
            ceiling = 0.9 * min(labelled.values(), default=1)
            shares = labelled | {a: min(scale * share, ceiling) for a, share in rest.items()}
        merged: dict[str, float] = defaultdict(float)
        total = max(sum(shares.values()), 1)
        for answer, share in shares.items():
            merged[usual_name(answer, category)] += share / total
        kept = {answer: merged[answer] for answer in allowed(merged, category, adjective)}
        return Forecast.of(kept, partial(self.explain, category, adjective), CANDIDATES)

    def shares(self, category: str, adjective: str, extra: Sequence[str] = ()) -> dict[str, float]:
        """The network's probability for every candidate, `extra` ones included."""
        members = self._members.get(_subject(category), {})
        found = self._witness.evidence(category, adjective, [*extra, *members.values()])
        shares = self._model.shares(found.features)
        if not members:
            ranked = dict(zip(found.answers, shares.tolist(), strict=True))
            is_plain = read_adjective(adjective) == PLAIN
            return self._in_list_order(ranked, category) if is_plain else ranked
        keys = list(map(answer_key, found.answers))
        inside = shares * [key in members for key in keys]
        inside *= shares.sum() / inside.sum()
        return {members[k]: s for k, s in zip(keys, inside.tolist(), strict=True) if k in members}

    def _in_list_order(self, shares: dict[str, float], category: str) -> dict[str, float]:
        """The network says which answers belong, and a near category which come to mind first."""
        board, cosine = self._witness.nearest_list(category)
        least = _CONTENDER * max(shares.values())
        leaders = {answer_key(answer): answer for answer in shares if shares[answer] >= least}
        keys = map(answer_key, board.shares if cosine >= _NEAR_LIST else ())
        listed = [leaders[key] for key in dict.fromkeys(keys) if key in leaders]
        places = sorted((shares[answer] for answer in listed), reverse=True)
        return shares | dict(zip(listed, places, strict=True))

    def explain(self, category: str, adjective: str, answer: str) -> str:
        """The known prompts and lists that speak most for an answer."""
        known = self.knowledge
        if (item := known.items.get(answer_key(answer))) is None:
            return f"the lexicon has it as a kind of {read_category(category).noun}"
        entries = np.flatnonzero(known.entry_item == item)
        closeness = self._witness.closeness(category, adjective)[known.entry_board[entries]]
        weights = closeness + 0.02 * np.log(known.entry_share[entries])
        boards = known.entry_board[entries[np.argsort(-weights)[:_SOURCES]]]
        return "; ".join(_cite(known.boards[board], answer_key(answer)) for board in boards)


def _subject(category: str) -> tuple[str, bool]:
    """What a category's wordings share. Kinds of movies are not movies."""
    return read_category(category).text, normal_form(category, PLAIN).kinds


def _cite(board: Board, key: str) -> str:
    place = list(map(answer_key, board.shares)).index(key)
    if board.category == ANY_KIND:
        return f"often called {board.adjective.lower()}"
    if board.adjective == PLAIN:
        return f"no. {place + 1} in {board.category}"
    return f"{list(board.shares.values())[place]:.0%} for {board.adjective} {board.category}"


@cache
def ranker() -> Ranker:
    """The shipped ranker, with all the shipped knowledge."""
    return Ranker(shipped_boards(), network.Network.load(network.PATH))
