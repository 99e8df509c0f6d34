"""Putting the report together."""

import base64
import hashlib
import os
from collections.abc import Iterable, Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from ofakind import __version__
from ofakind.checks import whole
from ofakind.errors import InputError
from ofakind.explore.replay import load_game
from ofakind.explore.report.replays import MOST_REPLAYS, replay_json, to_script, within_budget
from ofakind.explore.report.selection import select
from ofakind.files import FileName, destination, replacing
from ofakind.games.protocol import needs_matcher
from ofakind.games.registry import find_game
from ofakind.games.three_by_three import LEVI, TRIBES, tribe
from ofakind.play.record import Record
from ofakind.terminal import counted, printable
from ofakind.tournament.results import Results

MOST_CLOSE_CALLS = 100
MOST_ROWS = 100  # of the 2-player challenge's pairs
_LONGEST_TEXT = 600  # characters of a name, a cause or a reason


def write_report(
    source: Results | Record | Mapping[int, Record] | FileName,
    path: FileName | None = None,
    *,
    games: Iterable[int] = (),
    analysed: int = 4,
) -> Path:
    """Write the report of a run, or the replay of one game, and return its path.

    `source` may also be a run's folder or a saved game's file, and then the report goes in that
    folder or beside that file by default. It may be records by number, such as those of
    `ofakind.web.load_games`, of which the latest are replayed. `games` are the numbers of more
    games to replay. Unless `analysed` is 0, those are analysed, and so many of the other replays.
    """
    if isinstance(source, str | os.PathLike):
        given = Path(source).expanduser()
        source = load_game(given) if given.is_file() else Results(given)
        path = path or (given.with_suffix(".html") if given.is_file() else None)
    games, analysed = list(games), whole("analysed", analysed, 0)
    if isinstance(source, Results):
        path = _destination(path or source.folder / "report.html")
        content = _run(source, games, analysed)
    elif isinstance(source, Mapping):
        path, content = _destination(path or "report.html"), _numbered(source, games, analysed)
    elif path is None or games:
        raise InputError("one game's report takes a file name, and no numbers of games")
    else:
        path, content = (
            _destination(path),
            {"replays": [replay_json(source, analysed=analysed > 0)]},
        )
    played = source.values() if isinstance(source, Mapping) else [source]
    title = " and ".join(sorted({find_game(each.game).title for each in played}))
    page = _render(title=title, **content)
    with replacing(path) as draft:
        draft.write_text(page, "utf-8", newline="\n")
    return path


def _destination(name: FileName) -> Path:
    if Path(name).suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{name}: the report's name must end in .html")
    return destination(name)


def _numbered(records: Mapping[int, Record], games: list[int], analysed: int) -> dict[str, Any]:
    if not records:
        raise InputError("no game has been dealt yet")
    if missing := set(games) - set(records):
        raise InputError(f"there is no game {min(missing)}")
    shown = dict.fromkeys([*games, *sorted(records)[-MOST_REPLAYS:]])
    studied = list(shown)[: len(set(games)) + analysed] if analysed else []
    return {"replays": [replay_json(records[n], n, analysed=n in studied) for n in shown]}


def _run(results: Results, games: list[int], analysed: int) -> dict[str, Any]:
    from ofakind.explore.report.figures import pictures

    standings, selection, calls = results.standings, select(results), results.close_calls
    shown = calls.head(MOST_CLOSE_CALLS)
    return {
        "replays": within_budget(results, games, [*selection.games, *shown["game"][:5]], analysed),
        "results": results,
        "standings": standings,
        "headline": standings.printout().headline,
        "tables": [(n, t.loc[:, (t != "").any()]) for n, t in standings.printout().tables],
        "most_rows": MOST_ROWS,
        "pictures": list(pictures(results)),
        "faults": selection.faults,
        "has_answers": needs_matcher(find_game(results.game)),
        "close_calls": list(shown.itertuples()),
        "close_call_count": len(calls),
        "settings": _settings(results.settings),
    }


def _settings(stored: dict[str, Any]) -> dict[str, str]:
    """The settings for a reader: decks and rulings are counted, not listed."""

    def told(value: object) -> str:
        if isinstance(value, dict):
            parts = (f"{key}: {part}" for key, part in value.items() if part not in (None, []))
            return ", ".join(parts)
        if isinstance(value, list):
            return f"{len(value):,}"
        return ("yes" if value else "no") if isinstance(value, bool) else str(value)

    chosen = {key: stored.get(key) for key in ("seed", "matcher", "rulings")}
    chosen["time limit"] = f"{stored['time_limit']:g} seconds"
    versions = {f"version of {key}": value for key, value in stored["versions"].items()}
    settings = {**chosen, **stored["rules"], **versions}
    return {k.replace("_", " "): told(v) for k, v in settings.items() if v not in (None, [], {})}


def _render(replays: list[dict[str, Any]], **content: Any) -> str:
    def asset(name: str) -> str:
        return files(__package__).joinpath(name).read_text("utf-8")

    script = asset("analysis.js") + asset("replay.js")
    tribes = {card: tribe(card).name for card in TRIBES}
    pages = jinja2.Environment(
        autoescape=True, finalize=_as_text, trim_blocks=True, lstrip_blocks=True
    )
    return pages.from_string(asset("report.html")).render(
        **content,
        version=__version__,
        counted=counted,
        replayed={replay["number"] for replay in replays},
        data=Markup(to_script({"tribes": tribes, "levi": LEVI, "replays": replays})),
        style=Markup(asset("report.css")),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _as_text(value: object) -> object:
    """Whatever the template prints, but for our own markup: visible, and of bounded length."""
    if isinstance(value, Markup) or not isinstance(value, str):
        return value
    text = printable(value)
    return text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…"
