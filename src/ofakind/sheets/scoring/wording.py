"""The words that the terminal, the notebook and the exported disputes share."""

from collections import Counter
from collections.abc import Sequence

from ofakind.matcher import Dispute
from ofakind.sheets.scoring.outcome import CloseCall, Outcome
from ofakind.terminal import counted

NAMES_SHOWN = 40
BLANK = "blank: no answer"


def listed(names: Sequence[str], most: int = NAMES_SHOWN) -> str:
    """Names with commas between, cut short where there are very many."""
    more = len(names) - most
    return ", ".join(names[:most]) + (f" and {more:,} more" if more > 0 else "")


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


def is_joined(dispute: Dispute) -> bool:
    """Whether the two answers are scored as the same while nobody has ruled."""
    return dispute.verdict.match if dispute.joined is None else dispute.joined


def scored(dispute: Dispute) -> str:
    """How a close call is scored while it is open."""
    return "joined" if is_joined(dispute) else "apart"


def opinion(dispute: Dispute) -> str:
    """The matcher's leaning and reason."""
    verdict = dispute.verdict
    chance = f"{verdict.probability:.0%} chance of a match"
    return f"The matcher leans {leaning(dispute)} ({chance}): {verdict.reason}"


def at_stake(dispute: Dispute) -> str:
    """The points that hang on a close call and how it is scored, where those are known."""
    points = "" if dispute.points is None else f"{counted(dispute.points, 'point')} at stake"
    now = "" if dispute.joined is None else f"{scored(dispute)} for now"
    return ", ".join(filter(None, (points, now)))


def written_blanks(outcome: Outcome) -> tuple[str, str] | None:
    """What was written in place of an answer, and by whom; None if nothing was."""
    if not (blanks := [(player, text) for player, text in outcome.blanks if text]):
        return None
    players, texts = zip(*blanks, strict=True)
    return listed(spellings(texts)), listed(list(filter(None, players)))


def style_question(outcome: Outcome) -> str:
    """The question of an owed style point."""
    chooser = outcome.prompt.chooser
    return "Who gets the style point?" + (f" {chooser} decides." if chooser else "")


def spellings(answers: Sequence[str]) -> list[str]:
    """The distinct answers, each with its count if that is more than one."""
    return [f"{text} ×{n}" if n > 1 else text for text, n in Counter(answers).most_common()]
