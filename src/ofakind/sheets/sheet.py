"""An answer sheet: who wrote what for each prompt, whatever the file looked like."""

from collections.abc import Mapping
from dataclasses import dataclass, field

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
    # By seat: a dash or a spreadsheet's error that stood in the place of a blank answer.
    blanked: Mapping[int, str] = field(default_factory=dict, compare=False)
    # The cells beside each answer, in the columns that `read_sheet` was asked to keep.
    extras: Mapping[str, tuple[str, ...]] = field(default_factory=dict, compare=False)

    def __str__(self) -> str:
        return f"{self.adjective} {self.category}".strip() or "Answers"


@dataclass(frozen=True)
class FileLayout:
    """What was inferred from one file."""

    file: str
    row_per: str  # "answer", "player" or "prompt"
    player_column: str | None
    columns_left_out: tuple[str, ...]
    rows_left_out: tuple[int, ...]


@dataclass(frozen=True)
class Layout:
    """How a sheet was read."""

    files: tuple[FileLayout, ...] = ()
    warnings: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()  # texts in the column of names that are no players


@dataclass(frozen=True)
class Sheet:
    """The prompts of a game, round by round."""

    players: tuple[str, ...]
    rounds: tuple[tuple[Prompt, ...], ...]
    layout: Layout = field(default=Layout(), compare=False)
