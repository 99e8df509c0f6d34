"""An adjudication in the terminal."""

from collections.abc import Sequence

from ofakind.sheets.scoring import wording
from ofakind.sheets.scoring.adjudication import Adjudication
from ofakind.sheets.scoring.outcome import Group, Outcome
from ofakind.terminal import counted, print_table, printable

# Nobody reads past these, and laying out a million rows would take minutes.
PROMPTS_SHOWN, GROUPS_SHOWN, PLAYERS_SHOWN, CLOSE_CALLS_SHOWN = 120, 100, 500, 25


def print_adjudication(result: Adjudication) -> None:
    """Print each group with its reason, what is still open, and the scoreboard."""
    answered = [
        outcome
        for outcome in result.outcomes
        if any(outcome.prompt.answers) or outcome.prompt.blanked
    ]
    for outcome in answered[:PROMPTS_SHOWN]:
        _print_groups(outcome)
    _print_rest(len(answered) - PROMPTS_SHOWN, "prompt")
    _print_close_calls(result)
    for contradiction in result.contradictions:
        print(printable(f"Careful: {contradiction}"), end="\n\n")
    print(*map(printable, result.summary), sep="\n", end="\n\n")
    if result.players and not result.challenge:
        ranked = sorted(result.scores.items(), key=lambda score: -score[1])
        _print_some(("player", "points"), ranked, "Scores", PLAYERS_SHOWN, "player")
    print(printable(result.standing))
    for outcome in result.owed[:PROMPTS_SHOWN]:
        print(printable(f"A style point is owed. {wording.prompt_of(outcome)}"))
    _print_rest(len(result.owed) - PROMPTS_SHOWN, "style point")


def _print_groups(outcome: Outcome) -> None:
    def row(group: Group) -> tuple[object, ...]:
        answers = wording.listed(wording.spellings(group.answers))
        if group.players:
            return answers, wording.listed(group.players), group.points, group.reason
        return len(group.answers), answers, group.reason if group.answers[1:] else ""

    rows = list(map(row, outcome.groups))
    if blanks := wording.written_blanks(outcome):
        count = sum(bool(text) for _, text in outcome.blanks)
        cells = (*blanks, 0) if outcome.prompt.players else (count, blanks[0])
        rows.insert(GROUPS_SHOWN - 1, (*cells, wording.BLANK))
    if outcome.prompt.players:
        columns, title = ["answers", "players", "points", "why"], wording.prompt_of(outcome)
    else:
        columns, title = ["count", "answers", "why"], str(outcome.prompt)
    _print_some(columns, rows, title, GROUPS_SHOWN, "group")


def _print_close_calls(result: Adjudication) -> None:
    rows = [
        (
            wording.prompt_of(d),
            f"{d.a} / {d.b}",
            wording.scored(d),
            wording.leaning(d),
            d.points,
            d.verdict.reason,
        )
        for d in result.disputes
    ]
    if rows:
        title = f"{counted(len(rows), 'close call')} that nobody has ruled on"
        columns = ("prompt", "answers", "scored", "leaning", "at stake", "why")
        _print_some(columns, rows, title, CLOSE_CALLS_SHOWN, "close call")


def _print_some(
    columns: Sequence[str], rows: Sequence[Sequence[object]], title: str, most: int, noun: str
) -> None:
    print_table(columns, rows[:most], title)
    if len(rows) > most:
        _print_rest(len(rows) - most, noun)
    else:
        print()


def _print_rest(count: int, noun: str) -> None:
    if count > 0:
        print(f"... and {counted(count, f'more {noun}')}; --json lists all", end="\n\n")
