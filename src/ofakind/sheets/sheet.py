"""An answer sheet: who wrote what for each prompt, whatever the file looked like."""

from dataclasses import dataclass

from ofakind.tables.grid import Row

COLUMNS = ("round", "category", "adjective", "player", "answer", "chooser", "style")  # as saved
RoundName = int | str


@dataclass(frozen=True)
class Prompt:
    """Everyone's answers to one adjective and category."""

    round: RoundName
    category: str
    adjective: str
    answers: tuple[str, ...]  # by seat; blank where a player wrote nothing
    players: tuple[str, ...] = ()  # by seat, the same through a round; none if the sheet names none
    chooser: str | None = None
    style: str | None = None  # who got the style point

    def __str__(self) -> str:
        return f"{self.adjective} {self.category}".strip() or "Answers"


@dataclass(frozen=True)
class Sheet:
    """The prompts of a game, round by round."""

    players: tuple[str, ...]
    rounds: tuple[tuple[Prompt, ...], ...]


@dataclass(slots=True)
class RawAnswer:
    """One answer as a table gives it, before names are unified and rounds are formed."""

    row: Row
    round: str
    category: str
    adjective: str
    player: str
    answer: str
    chooser: str = ""
    style: str = ""
