"""Reading, scoring and settling people's answer sheets."""

from ofakind.rulings.ruling import Ruling, Rulings
from ofakind.sheets.layouts.polls import read_prompts
from ofakind.sheets.layouts.reading import read_sheet
from ofakind.sheets.review.keyboard import TerminalReview
from ofakind.sheets.review.questions import Review, SheetReview, adjudicate
from ofakind.sheets.review.spreadsheet import export_disputes, import_disputes
from ofakind.sheets.scoring.adjudication import Adjudication
from ofakind.tables.decks import load_deck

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
    "read_prompts",
    "read_sheet",
]
