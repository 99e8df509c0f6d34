"""Language models as players and as judges: the client, the text interfaces and the judge."""

from ofakind.bots.text.interface import Question
from ofakind.bots.text.seeking import ThreeByThreeText
from ofakind.bots.text.writing import ThreeOfAKindText
from ofakind.language.calls import Call
from ofakind.language.chat import LanguageModel
from ofakind.language.replies import InvalidReply, final_answer
from ofakind.llm.judge import ModelJudge

__all__ = [
    "Call",
    "InvalidReply",
    "LanguageModel",
    "ModelJudge",
    "Question",
    "ThreeByThreeText",
    "ThreeOfAKindText",
    "final_answer",
]
