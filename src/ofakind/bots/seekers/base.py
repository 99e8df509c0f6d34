"""The choices that a Three-by-Three player makes."""

from ofakind.bots.base import Bot
from ofakind.games.three_by_three import Action, Phase, Reveal, View
from ofakind.games.three_by_three.actions import AGREE, PROPOSE, REFUSE


class Seeker(Bot):
    """A Three-by-Three player. Override `reveal`; by default it lets the others add cards."""

    game = "three-by-three"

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
