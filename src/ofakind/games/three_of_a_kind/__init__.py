"""3 of a Kind: players score by writing the same answer."""

from ofakind.games.referee import Referee
from ofakind.games.three_of_a_kind.decks import default_adjectives, default_categories
from ofakind.games.three_of_a_kind.game import RULES_VERSION, ThreeOfAKind
from ofakind.games.three_of_a_kind.scoring import (
    Comparison,
    challenge_rating,
    compare_round,
)
from ofakind.games.three_of_a_kind.views import (
    Action,
    CardChosen,
    Choose,
    Event,
    Phase,
    RankStyle,
    Round,
    View,
    Write,
)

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
