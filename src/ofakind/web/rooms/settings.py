"""What the host sets: for a room on its screen, and for all rooms on the command line."""

from dataclasses import dataclass, field
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from ofakind.games.protocol import Json
from ofakind.games.three_by_three.definition import THREE_BY_THREE
from ofakind.games.three_of_a_kind.definition import THREE_OF_A_KIND
from ofakind.games.three_of_a_kind.game import ROUNDS
from ofakind.web import limits

WRITING, SEEKING = THREE_OF_A_KIND.name, THREE_BY_THREE.name
USUAL_BOT = {WRITING: "crowd", SEEKING: "forgetful"}
LAST_RESORT = "random"  # in place of a bot that failed
RULES = {WRITING: ("rounds", "stylish", "choosy"), SEEKING: ("referee",)}  # fixed once dealt


class Settings(BaseModel):
    """A room's settings."""

    model_config = ConfigDict(strict=True, frozen=True, extra="forbid", allow_inf_nan=False)

    game: Literal["three-of-a-kind", "three-by-three"] = "three-of-a-kind"
    rounds: int = Field(default=ROUNDS, ge=1, le=limits.ROUNDS)
    stylish: bool = False
    choosy: bool = False
    timer: int = Field(default=0, ge=0, le=600)  # seconds for writing; 0 for no timers
    ask_close_calls: bool = True  # or else the matcher, or a judge, has the last word
    host_decides: bool = False  # close calls and appeals
    host_advances: bool = False
    screening: bool = False  # the host checks the answers before they are shown
    referee: bool = False
    hints: bool = False
    pace: float = Field(default=1.5, ge=0, le=10)  # seconds between a bot's moves, or two reveals
    locked: bool = False


@dataclass(frozen=True)
class HouseRules:
    """What holds in every room of a server."""

    bots: dict[str, dict[str, str]] = field(default_factory=dict)  # by game: each label's bot
    rules: dict[str, dict[str, Json]] = field(default_factory=dict)  # by game: decks, prompts
    notice: str = ""
    settings: Settings = field(default_factory=Settings)  # of a new room
