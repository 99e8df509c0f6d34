"""An adjudication as HTML, for notebooks."""

from collections.abc import Iterable
from html import escape
from itertools import groupby

from ofakind.sheets import wording
from ofakind.sheets.adjudication import Adjudication
from ofakind.sheets.outcome import Group, Outcome
from ofakind.terminal import printable

PROMPTS_SHOWN, GROUPS_SHOWN, CLOSE_CALLS_SHOWN = 36, 20, 10
# Tints over the page's own colours, so that light and dark themes both work.
_BOX = "border-radius:6px;padding:3px 8px;margin:3px 0;overflow-wrap:anywhere;"
_MATCH = _BOX + "background:#0072b222;border-left:4px solid #0072b2"
_STYLE = _BOX + "background:#e69f0022;border-left:4px solid #e69f00"
_ALONE = _BOX + "background:#88888814;border-left:4px solid #8884"
_FAINT = "opacity:.75;font-size:.85em"


def text_html(text: object) -> str:
    """Users' text as HTML. A dollar sign stands alone, or a notebook would typeset mathematics."""
    return escape(printable(text)).replace("$", "<span>$</span>")


def adjudication_html(result: Adjudication) -> str:
    """The scores, each round's answers in their groups, and what is still open."""
    parts = [f"<p><b>{text_html(wording.standing(result))}</b></p>"]
    if result.players and not result.challenge:
        ranked = sorted(result.scores.items(), key=lambda score: -score[1])
        ranked, unseen = ranked[: wording.NAMES_SHOWN], ranked[wording.NAMES_SHOWN :]
        parts.append(
            _flow(f'<span style="{_ALONE}">{text_html(p)} <b>{n}</b></span>' for p, n in ranked)
        )
        parts.append(_more(len(unseen), "player"))
    for _, outcomes in groupby(result.outcomes[:PROMPTS_SHOWN], lambda o: o.prompt.round):
        parts.append(_flow(map(_prompt, outcomes)))
    parts.append(_more(len(result.outcomes) - PROMPTS_SHOWN, "prompt"))
    notes = [f"Careful: {contradiction}" for contradiction in result.contradictions]
    notes += (
        f'Close call. {wording.prompt_of(d)}: "{d.a}" and "{d.b}", {wording.at_stake(d)}. '
        f"{wording.opinion(d)}"
        for d in result.disputes[:CLOSE_CALLS_SHOWN]
    )
    if notes:
        parts.append(f"<ul>{''.join(f'<li>{text_html(note)}</li>' for note in notes)}</ul>")
    parts.append(_more(len(result.disputes) - CLOSE_CALLS_SHOWN, "close call"))
    return f'<div class="ofakind-adjudication" style="line-height:1.35">{"".join(parts)}</div>'


def _flow(items: Iterable[str]) -> str:
    style = "display:flex;flex-wrap:wrap;gap:4px 12px;margin-bottom:12px"
    return f'<div style="{style}">{"".join(items)}</div>'


def _prompt(outcome: Outcome) -> str:
    title = text_html(wording.prompt_of(outcome) if outcome.prompt.players else outcome.prompt)
    groups = "".join(map(_group, outcome.groups[:GROUPS_SHOWN]))
    groups += _more(len(outcome.groups) - GROUPS_SHOWN, "group")
    owed = f'<div style="{_STYLE}">A style point is owed.</div>' if outcome.owed else ""
    return f'<div style="flex:1 1 220px;min-width:0"><b>{title}</b>{groups}{owed}</div>'


def _group(group: Group) -> str:
    matched = len(group.answers) > 1
    answers = text_html(wording.listed(wording.spellings(group)))
    answers = f"<s>{answers}</s>" if group.void else answers
    figure = f"+{group.points}" if group.points else "" if group.players else len(group.answers)
    why = [group.reason] if matched or group.void or group.style else []
    detail = " · ".join(map(text_html, filter(None, [wording.listed(group.players), *why])))
    return (
        f'<div style="{_MATCH if matched else _STYLE if group.style else _ALONE}">'
        f'<b style="float:right;margin-left:8px">{figure}</b>{answers}'
        f'<div style="{_FAINT}">{detail}</div></div>'
    )


def _more(count: int, noun: str) -> str:
    more = f'<div style="{_FAINT}">and {wording.counted(count, f"more {noun}")}</div>'
    return more if count > 0 else ""
