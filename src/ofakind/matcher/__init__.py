"""Whether two answers name the same thing."""

from ofakind.matcher.answer import Answer
from ofakind.matcher.grouping import Grouping
from ofakind.matcher.matcher import Matcher
from ofakind.matcher.verdict import Dispute, Override, Rule, Verdict

__all__ = ["Answer", "Dispute", "Grouping", "Matcher", "Override", "Rule", "Verdict"]
