"""Forecasting people's answers to a prompt, with the evidence for each."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache, partial
from itertools import compress

import numpy as np

from ofakind.bots.writers.forecast import Forecast
from ofakind.games.three_of_a_kind import default_categories
from ofakind.language.vocabulary import Board, Source
from ofakind.resources import resource

from .associations import Associations, associations
from .boards import AMERICAN, BRITISH, as_said, shipped_boards
from .evidence import Witness, allowed
from .knowledge import Knowledge
from .network import Network
from .normal_form import normal_form
from .wording import answer_key

PATH = resource("models", "writer", "ranker.npz")
CANDIDATES = 16  # in a forecast
_SOURCES = 2  # cited for an answer
# How much a board that asks the very prompt counts, and the network, which learned from Americans.
_TRUST = {Source.POLL: 4.0, Source.LIST: 8.0, Source.TRAIT: 2.0, Source.EXEMPLAR: 0.0}
_OWN_TRUST = {AMERICAN: 1.0, BRITISH: 0.25}


class Ranker:
    """Forecasts any prompt from a body of knowledge."""

    def __init__(
        self,
        boards: Sequence[Board],
        learned: Associations,
        model: Network,
        dialect: str = AMERICAN,
    ) -> None:
        self.knowledge, self.dialect = Knowledge(boards), dialect
        self.witness, self._model = Witness(self.knowledge, learned), model
        self._members = lru_cache(256)(self._list_members)

    def forecast(self, category: str, adjective: str) -> Forecast:
        """The likeliest answers, by the network and by any boards that ask this very prompt."""
        boards, members = self.knowledge.answering(category, adjective), self._members(category)
        opinions = [(_TRUST[board.source], board.shares) for board in boards]
        opinions.append((_OWN_TRUST[self.dialect], self.shares(category, adjective)))
        total = sum(trust for trust, _ in opinions)
        names: dict[str, str] = {}
        mean: dict[str, float] = defaultdict(float)
        for trust, shares in opinions:
            for answer, share in shares.items():
                if answer_key(answer) in members or not members:
                    mean[names.setdefault(answer_key(answer), answer)] += trust * share / total
        said = as_said(mean, category, self.dialect)
        kept = {answer: said[answer] for answer in allowed(said, category, adjective)}
        return Forecast.of(kept, partial(self.explain, category, adjective), CANDIDATES)

    def shares(self, category: str, adjective: str, extra: Sequence[str] = ()) -> dict[str, float]:
        """The network's probability for every candidate, `extra` ones included."""
        members = self._members(category)
        answers, features = self.witness.evidence(category, adjective, [*extra, *members.values()])
        shares = self._model.shares(features)
        if not members:
            return dict(zip(answers, shares.tolist(), strict=True))
        keys = list(map(answer_key, answers))
        inside = shares * [key in members for key in keys]
        inside *= shares.sum() / inside.sum()
        return {members[k]: s for k, s in zip(keys, inside.tolist(), strict=True) if k in members}

    def _list_members(self, category: str) -> dict[str, str]:
        """The deck's categories have full lists, so nothing else can be a member."""
        if normal_form(category) not in map(normal_form, default_categories()):
            return {}
        boards = compress(self.knowledge.boards, self.knowledge.own(category))
        return {answer_key(name): name for board in boards for name in board.shares}

    def explain(self, category: str, adjective: str, answer: str) -> str:
        """The known prompts and lists that speak most for an answer."""
        known, key = self.knowledge, answer_key(answer)
        if key not in known.items:
            return "people give it to questions like this one"
        votes = known.votes[[known.items[key]]]
        weights = votes.data * self.witness.closeness(category, adjective)[votes.indices]
        boards = votes.indices[np.argsort(-weights)[:_SOURCES]]
        return "; ".join(_cite(known.boards[board], key) for board in boards)


def _cite(board: Board, key: str) -> str:
    place = list(map(answer_key, board.shares)).index(key)
    match board.source:
        case Source.EXEMPLAR:
            return f"often called {board.adjective.lower()}"
        case Source.LIST:
            return f"no. {place + 1} in {board.category}"
        case Source.TRAIT:
            return f"no. {place + 1} for {board.adjective} in {board.category}"
    return f"{list(board.shares.values())[place]:.0%} for {board.adjective} {board.category}"


@cache
def ranker(dialect: str) -> Ranker:
    """The shipped ranker, with all the shipped knowledge."""
    return Ranker(shipped_boards(dialect), associations(), Network.load(PATH), dialect)
