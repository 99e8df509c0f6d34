"""What was inferred from a sheet, for a person to check at a glance."""

from collections.abc import Sequence
from itertools import groupby

from ofakind.sheets.scoring.wording import listed
from ofakind.sheets.sheet import Layout, Prompt
from ofakind.terminal import counted

PLAYERS_SHOWN, ROUNDS_SHOWN, LEFT_OUT_SHOWN, LONGEST_HEADING = 10, 6, 12, 50


def summary_lines(
    players: Sequence[str], prompts: Sequence[Prompt], layout: Layout
) -> tuple[str, ...]:
    """A line on the players and the prompts, and one on what was left out, if anything was."""
    who = f"{counted(len(players), 'player')} ({listed(players, PLAYERS_SHOWN)})"
    if headings := dict.fromkeys(file.player_column for file in layout.files if file.player_column):
        who += f" from {' and '.join(map(_quoted, headings))}"
    rounds = [_cards(round_) for round_ in _rounds(prompts)]
    size = f"{counted(len(prompts), 'prompt')} in {counted(len(rounds), 'round')}"
    read = f"Read {who if players else 'no players'}, and {size}: {listed(rounds, ROUNDS_SHOWN)}."
    parts = []
    if columns := list(map(_quoted, _columns_left_out(layout))):
        parts.append(f"{counted(len(columns), 'column')} ({listed(columns, LEFT_OUT_SHOWN)})")
    several = len(layout.files) > 1
    if rows := [f"{n}{f' of {f.file}' * several}" for f in layout.files for n in f.rows_left_out]:
        parts.append(f"row{'s' * (len(rows) > 1)} {listed(rows, LEFT_OUT_SHOWN)}")
    return (read, f"Left out {' and '.join(parts)}.") if parts else (read,)


def layout_json(
    players: Sequence[str], prompts: Sequence[Prompt], layout: Layout
) -> dict[str, object]:
    """All that the summary tells, in full."""
    return {
        "players": list(players),
        "rounds": [
            {
                "round": round_[0].round,
                "prompts": [{"category": p.category, "adjective": p.adjective} for p in round_],
            }
            for round_ in _rounds(prompts)
        ],
        "columns_left_out": _columns_left_out(layout),
        "files": [
            {
                key: list(value) if isinstance(value, tuple) else value
                for key, value in vars(file).items()
            }
            for file in layout.files
        ],
        "warnings": list(layout.warnings),
    }


def _rounds(prompts: Sequence[Prompt]) -> list[list[Prompt]]:
    return [list(round_) for _, round_ in groupby(prompts, lambda prompt: prompt.round)]


def _cards(prompts: Sequence[Prompt]) -> str:
    if len({prompt.category for prompt in prompts}) == 1 and all(p.adjective for p in prompts):
        adjectives = listed([prompt.adjective for prompt in prompts], ROUNDS_SHOWN)
        return f"{prompts[0].category} ({adjectives})".strip()
    return " / ".join(map(str, prompts[:ROUNDS_SHOWN]))


def _columns_left_out(layout: Layout) -> list[str]:
    return list(dict.fromkeys(text for file in layout.files for text in file.columns_left_out))


def _quoted(heading: str) -> str:
    return repr(
        heading if len(heading) <= LONGEST_HEADING else heading[: LONGEST_HEADING - 1] + "…"
    )
