"""The choices that a 3 of a Kind player makes."""

from collections.abc import Sequence
from dataclasses import replace

from ofakind.bots.base import Bot, check_seated
from ofakind.bots.writers.forecast import Candidate
from ofakind.errors import InputError
from ofakind.games.three_of_a_kind import Action, Choose, Phase, RankStyle, View, Write
from ofakind.games.three_of_a_kind.definition import THREE_OF_A_KIND
from ofakind.games.three_of_a_kind.game import SPACES, ThreeOfAKind
from ofakind.limits import check_answer
from ofakind.play.session import play_out


class Writer(Bot):
    """A 3 of a Kind player. Override `answer`; the other choices are random by default."""

    game = THREE_OF_A_KIND.name

    def answer(self, category: str, adjective: str) -> str:
        """The answer to one prompt."""
        raise NotImplementedError(f"{type(self).__name__} must define answer() or write()")

    def candidates(self, category: str, adjective: str, count: int = 5) -> list[Candidate]:
        """The answers that it weighs, likeliest first, for `ofakind write --top`. Optional."""
        return []

    def foresee(self, prompts: Sequence[tuple[str, str]]) -> None:
        """Hear the next `(category, adjective)` prompts of a file, to do them at once. Optional."""

    def write(self, view: View) -> Sequence[str]:
        """The round's three answers, in the order of the adjectives."""
        return [self.answer(view.category, adjective) for adjective in view.adjectives]

    def choose_category(self, view: View) -> str:
        """One of `view.cards`."""
        return self.rng.choice(view.cards)

    def choose_adjective(self, view: View) -> str:
        """One of `view.cards`, to go with `view.category`."""
        return self.rng.choice(view.cards)

    def rank_style(self, view: View) -> RankStyle:
        """The seats of `view.rivals`, best answer to `view.adjective` first."""
        seats = [seat for seat, _ in view.rivals]
        return RankStyle(tuple(self.rng.sample(seats, len(seats))), "picked at random")

    def act(self, view: View) -> Action:
        match view.phase:
            case Phase.CATEGORY:
                return Choose(self.choose_category(view))
            case Phase.ADJECTIVE:
                return Choose(self.choose_adjective(view))
            case Phase.WRITE:
                answers = self.write(view)
                return Write((answers,) if isinstance(answers, str) else tuple(answers))
            case _:
                return self.rank_style(view)


def fill_card(bot: Writer, view: View) -> list[str]:
    """A writer's answers outside a game, where a card may have fewer than three spaces."""
    adjectives, one_by_one = view.adjectives, type(bot).answer is not Writer.answer
    if len(adjectives) == 1 and one_by_one:
        return [check_answer(bot.answer(view.category, adjectives[0]))]
    # A bot that defines only `write` may count on a full card.
    spaces = adjectives if one_by_one else (adjectives * SPACES)[:SPACES]
    answers = list(bot.write(replace(view, adjectives=spaces)))
    if len(answers) != len(spaces):
        raise ValueError(f"it wrote {len(answers)} answers for {len(spaces)} spaces")
    return list(map(check_answer, answers[: len(adjectives)]))


def play(game: ThreeOfAKind, writers: Sequence[Writer], seed: int = 0) -> ThreeOfAKind:
    """Seat the writers at a new game, in order, and return it played to its end."""
    check_seated(writers, Writer, "CrowdWriter()")
    if game.history or game.phase is not Phase.CATEGORY:
        raise InputError("writers must watch a game from its start, and this one has begun")
    return play_out(THREE_OF_A_KIND, game, writers, seed)
