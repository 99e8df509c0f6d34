"""The words that the terminal, the notebook and the exported disputes share."""

from collections import Counter
from collections.abc import Sequence

from ofakind.matcher import Dispute
from ofakind.sheets.scoring.outcome import CloseCall, Group, Outcome
from ofakind.terminal import counted

NAMES_SHOWN = 40


def listed(names: Sequence[str]) -> str:
    """Names with commas between, cut short where there are very many."""
    more = len(names) - NAMES_SHOWN
    return ", ".join(names[:NAMES_SHOWN]) + (f" and {more:,} more" if more > 0 else "")


def prompt_of(question: Dispute | Outcome) -> str:
    """Where a question comes from."""
    if isinstance(question, Outcome):
        return f"Round {question.prompt.round}: {question.prompt}"
    prompt = f"{question.adjective} {question.category}".strip()
    if not isinstance(question, CloseCall):
        return prompt
    repeat = f" ({question.player} wrote both; a repeat is void)" if question.player else ""
    return f"Round {question.round}: {prompt}".rstrip(": ") + repeat


def leaning(dispute: Dispute) -> str:
    """The matcher's best guess."""
    return "same" if dispute.verdict.match else "different"


def opinion(dispute: Dispute) -> str:
    """The matcher's leaning and reason."""
    verdict = dispute.verdict
    chance = f"{verdict.probability:.0%} chance of a match"
    return f"The matcher leans {leaning(dispute)} ({chance}): {verdict.reason}"


def at_stake(dispute: Dispute) -> str:
    """The points that hang on a close call, where they are known."""
    return "" if dispute.points is None else f"{counted(dispute.points, 'point')} at stake"


def style_question(outcome: Outcome) -> str:
    """The question of an owed style point."""
    chooser = outcome.prompt.chooser
    return "Who gets the style point?" + (f" {chooser} decides." if chooser else "")


def spellings(group: Group) -> list[str]:
    """A group's distinct answers, each with its count if that is more than one."""
    return [f"{text} ×{n}" if n > 1 else text for text, n in Counter(group.answers).most_common()]
