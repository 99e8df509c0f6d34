"""The choices that a Three-by-Three player makes."""

from collections.abc import Sequence

from ofakind.bots.base import Bot, check_seated
from ofakind.errors import InputError
from ofakind.games.three_by_three import Action, Phase, Reveal, ThreeByThree, View
from ofakind.games.three_by_three.actions import AGREE, PROPOSE, REFUSE
from ofakind.games.three_by_three.definition import THREE_BY_THREE
from ofakind.play.session import play_out


class Seeker(Bot):
    """A Three-by-Three player. Override `reveal`; by default it lets the others add cards."""

    game = THREE_BY_THREE.name

    def reveal(self, view: View) -> Reveal:
        """One of `view.reveals`."""
        raise NotImplementedError(f"{type(self).__name__} must define reveal()")

    def propose(self, view: View) -> bool:
        """Whether to call a vote on adding cards. Asked only when that is allowed."""
        return False

    def vote(self, view: View) -> bool:
        """Whether to agree to another player's proposal."""
        return True

    def act(self, view: View) -> Action:
        if view.phase is Phase.VOTE:
            return AGREE if self.vote(view) else REFUSE
        if view.can_propose and self.propose(view):
            return PROPOSE
        return self.reveal(view)


def play(game: ThreeByThree, seekers: Sequence[Seeker], seed: int = 0) -> ThreeByThree:
    """Seat the seekers at a new game, in order, and return it played to its end."""
    check_seated(seekers, Seeker, "MemorySeeker()")
    if game.turn or game.shown:
        raise InputError("seekers must watch a game from its start, and this one has begun")
    return play_out(THREE_BY_THREE, game, seekers, seed)
