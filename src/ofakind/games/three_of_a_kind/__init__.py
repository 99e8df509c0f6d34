"""3 of a Kind: players score by writing the same answer."""

from ofakind.games.protocol import Referee

from .decks import default_adjectives, default_categories
from .game import RULES_VERSION, ThreeOfAKind
from .scoring import Comparison, challenge_rating, compare_round
from .views import Action, CardChosen, Choose, Event, Phase, RankStyle, Round, View, Write

__all__ = [
    "RULES_VERSION",
    "Action",
    "CardChosen",
    "Choose",
    "Comparison",
    "Event",
    "Phase",
    "RankStyle",
    "Referee",
    "Round",
    "ThreeOfAKind",
    "View",
    "Write",
    "challenge_rating",
    "compare_round",
    "default_adjectives",
    "default_categories",
]
