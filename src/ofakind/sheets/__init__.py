"""Reading, scoring and settling people's answer sheets."""

from ofakind.matcher.rulings import Ruling, Rulings
from ofakind.sheets.adjudication import Adjudication
from ofakind.sheets.decks import load_deck
from ofakind.sheets.disputes import export_disputes, import_disputes
from ofakind.sheets.reading import read_sheet
from ofakind.sheets.review import Review, SheetReview, adjudicate
from ofakind.sheets.terminal_review import TerminalReview

__all__ = [
    "Adjudication",
    "Review",
    "Ruling",
    "Rulings",
    "SheetReview",
    "TerminalReview",
    "adjudicate",
    "export_disputes",
    "import_disputes",
    "load_deck",
    "read_sheet",
]
