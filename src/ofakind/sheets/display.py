"""An adjudication in the terminal."""

from ofakind.sheets import wording
from ofakind.sheets.adjudication import Adjudication
from ofakind.sheets.outcome import Outcome
from ofakind.terminal import print_table, printable

CLOSE_CALLS_SHOWN = 25


def print_adjudication(result: Adjudication) -> None:
    """Print each group with its reason, what is still open, and the scoreboard."""
    for outcome in result.outcomes:
        _print_groups(outcome)
    _print_close_calls(result)
    for contradiction in result.contradictions:
        print(printable(f"Careful: {contradiction}"), end="\n\n")
    if result.players and not result.challenge:
        ranked = sorted(result.scores.items(), key=lambda score: -score[1])
        print_table(("player", "points"), ranked, "Scores")
        print()
    print(printable(wording.standing(result)))
    for outcome in result.owed:
        print(printable(f"A style point is owed. {wording.prompt_of(outcome)}"))


def _print_groups(outcome: Outcome) -> None:
    if not outcome.groups:
        return
    if outcome.prompt.players:
        rows = [
            (", ".join(wording.spellings(g)), ", ".join(g.players), g.points, g.reason)
            for g in outcome.groups
        ]
        print_table(("answers", "players", "points", "why"), rows, wording.prompt_of(outcome))
    else:
        counts = [
            (len(g.answers), ", ".join(wording.spellings(g)), g.reason if g.answers[1:] else "")
            for g in outcome.groups
        ]
        print_table(("count", "answers", "why"), counts, str(outcome.prompt))
    print()


def _print_close_calls(result: Adjudication) -> None:
    if not result.disputes:
        return
    rows = [
        (wording.prompt_of(d), f"{d.a} / {d.b}", wording.leaning(d), d.points, d.verdict.reason)
        for d in result.disputes[:CLOSE_CALLS_SHOWN]
    ]
    title = f"{wording.counted(len(result.disputes), 'close call')}, where the best guess stands"
    print_table(("prompt", "answers", "leaning", "at stake", "why"), rows, title)
    if more := len(result.disputes) - len(rows):
        print(f"... and {more:,} more, which --json and --export-disputes list")
    print()
