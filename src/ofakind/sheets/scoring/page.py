"""An adjudication as HTML, for notebooks."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from ofakind.markup import ALONE, MATCH, STYLE, box, column, flow, group_box, small_print, text_html
from ofakind.sheets.scoring import wording
from ofakind.sheets.scoring.outcome import CloseCall, Group, Outcome
from ofakind.terminal import counted

PROMPTS_SHOWN, GROUPS_SHOWN, CLOSE_CALLS_SHOWN = 36, 20, 10


def sheet_html(
    summary: Sequence[str],
    standing: str,
    scores: Mapping[str, int],
    outcomes: Sequence[Outcome],
    disputes: Sequence[CloseCall],
    contradictions: Sequence[object],
) -> str:
    """The scores, each round's answers in their groups, and what is still open."""
    parts = [*map(small_print, summary), f"<p><b>{text_html(standing)}</b></p>"]
    if scores:
        ranked = sorted(scores.items(), key=lambda score: -score[1])
        ranked, unseen = ranked[: wording.NAMES_SHOWN], ranked[wording.NAMES_SHOWN :]
        parts.append(flow(box(ALONE, f"{text_html(p)} <b>{n}</b>") for p, n in ranked))
        parts.append(_more(len(unseen), "player"))
    for _, round_ in groupby(outcomes[:PROMPTS_SHOWN], lambda o: o.prompt.round):
        parts.append(flow(map(_prompt, round_)))
    parts.append(_more(len(outcomes) - PROMPTS_SHOWN, "prompt"))
    notes = [f"Careful: {contradiction}" for contradiction in contradictions]
    notes += (
        f'Close call. {wording.prompt_of(d)}: "{d.a}" and "{d.b}", {wording.at_stake(d)}. '
        f"{wording.opinion(d)}"
        for d in disputes[:CLOSE_CALLS_SHOWN]
    )
    if notes:
        parts.append(f"<ul>{''.join(f'<li>{text_html(note)}</li>' for note in notes)}</ul>")
    parts.append(_more(len(disputes) - CLOSE_CALLS_SHOWN, "close call"))
    return f'<div class="ofakind-adjudication" style="line-height:1.35">{"".join(parts)}</div>'


def _prompt(outcome: Outcome) -> str:
    title = wording.prompt_of(outcome) if outcome.prompt.players else outcome.prompt
    more = _more(len(outcome.groups) - GROUPS_SHOWN, "group")
    owed = box(STYLE, "A style point is owed.") if outcome.owed else ""
    blank = ""
    if blanks := wording.written_blanks(outcome):
        detail = " · ".join(filter(None, (blanks[1], wording.BLANK)))
        blank = group_box(ALONE, blanks[0], detail, "", void=True)
    return column(title, [*map(_group, outcome.groups[:GROUPS_SHOWN]), more, blank, owed])


def _group(group: Group) -> str:
    matched = len(group.answers) > 1
    colour = MATCH if matched else STYLE if group.style else ALONE
    answers = wording.listed(wording.spellings(group.answers))
    figure = f"+{group.points}" if group.points else "" if group.players else len(group.answers)
    why = [group.reason] if matched or group.void or group.style else []
    detail = " · ".join(filter(None, [wording.listed(group.players), *why]))
    return group_box(colour, answers, detail, str(figure), void=group.void)


def _more(count: int, noun: str) -> str:
    return small_print(f"and {counted(count, f'more {noun}')}") if count > 0 else ""
