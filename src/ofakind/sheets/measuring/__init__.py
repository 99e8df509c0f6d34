"""How well a matcher groups whole tables of labelled answers, beside its peers."""

from ofakind.sheets.measuring.evaluation import SheetEvaluation, evaluate_sheets
from ofakind.sheets.measuring.labelled import LabelledSheet, read_labelled_sheet

__all__ = ["LabelledSheet", "SheetEvaluation", "evaluate_sheets", "read_labelled_sheet"]
