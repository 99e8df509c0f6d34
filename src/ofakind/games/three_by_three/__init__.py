"""Three-by-Three: find three sets of three tribe cards, or the three cards of Levi."""

import lazy_loader

from .actions import ACTIONS, Action, End, Propose, Reveal, Vote, decode_actions, encode_actions
from .events import CardsAdded, Event, GameOver, Missed, Place, Proposed, SetTaken, Shown, Voted
from .game import PLAYERS, RULES_VERSION, TURN_LIMIT, ThreeByThree
from .tribes import LEVI, TRIBES, Birth, Tribe, births, tribe
from .views import Phase, View

__all__ = [
    "ACTIONS",
    "LEVI",
    "PLAYERS",
    "RULES_VERSION",
    "TRIBES",
    "TURN_LIMIT",
    "Action",
    "Birth",
    "CardsAdded",
    "End",
    "Event",
    "GameOver",
    "Missed",
    "Phase",
    "Place",
    "Propose",
    "Proposed",
    "Reveal",
    "SetTaken",
    "Shown",
    "ThreeByThree",
    "Tribe",
    "View",
    "Vote",
    "Voted",
    "births",
    "decode_actions",
    "encode_actions",
    "simulate",
    "tribe",
]

# `simulate` plays the bots' strategy, so it lives with them. This is its public name.
__getattr__, *_ = lazy_loader.attach("ofakind.bots.seekers", [], {"simulation": ["simulate"]})
