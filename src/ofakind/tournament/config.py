"""A tournament as a TOML file."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ofakind.bots.registry import find_bot, split_names
from ofakind.errors import InputError, suggestion
from ofakind.files import FileName
from ofakind.formats import check_format
from ofakind.games.registry import find_game
from ofakind.text import decode
from ofakind.tournament.tournament import Tournament

FORMAT, VERSION = "ofakind tournament", 1
MAX_BYTES = 2**20
_KEYS = (
    "game",
    "bots",
    "table",
    "players",
    "games",
    "seed",
    "time_limit",
    "matcher",
    "rulings",
    "gauntlet",
    "sweep",
)
_FILES = ("rulings", "categories", "adjectives", "prompts", "classifier")
_RULE_TABLES = ("rules", "variants", "decks")
_RUN_OPTIONS = ("out", "jobs", "scheduler")


def load_tournament(path: FileName, **changes: Any) -> Tournament:
    """The tournament in a TOML file. Keywords of `Tournament` replace what the file says."""
    path = Path(path).expanduser()
    if not path.is_file():
        raise InputError(f"{path}: no such file")
    try:
        settings = _settings(_read(path), path.absolute().parent)
        if changes.keys() & {"bots", "table"}:
            settings.update(bots=None, table=None)
        for key, value in changes.items():
            merge = isinstance(value, Mapping) and isinstance(settings.get(key), Mapping)
            settings[key] = {**settings[key], **value} if merge else value
        return Tournament(**settings)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def _read(path: Path) -> dict[str, Any]:
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"a tournament's file may hold up to {MAX_BYTES >> 20} MB")
    try:
        document = _as_keywords(tomllib.loads(decode(path.read_bytes(), str(path))))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"not valid TOML: {error}") from None
    check_format({"format": FORMAT, "version": document.pop("version", VERSION)}, FORMAT, VERSION)
    if not isinstance(document.get("game"), str):
        raise InputError('name the game, as in game = "three-by-three"')
    return document


def _as_keywords(table: dict[str, Any]) -> dict[str, Any]:
    """The table with keys such as `turn-limit`, as on the command line, spelled as in Python."""
    spelled = {
        key.replace("-", "_"): _as_keywords(value) if isinstance(value, dict) else value
        for key, value in table.items()
    }
    if len(spelled) < len(table):
        raise InputError(f"a setting is given twice, with - and with _, among {', '.join(table)}")
    return spelled


def _take_rules(document: dict[str, Any]) -> dict[str, Any]:
    """The rules, from the top of the file and from their tables. No other key may be left."""
    known = find_game(document["game"]).default_rules()
    rules = {key: document.pop(key) for key in known if key in document}
    for name in _RULE_TABLES:
        table = document.pop(name, {})
        if name == "variants" and isinstance(table, list):
            table = dict.fromkeys(map(str, table), True)
        if not isinstance(table, dict):
            raise InputError(f"{name} must be a table: write [{name}] on a line of its own")
        for key in table:
            if key in _KEYS:
                raise InputError(f"{key} is under [{name}]: move it above the first table")
            if key in rules:
                raise InputError(f"the rule {key!r} is given twice")
        rules.update(table)
    for key in document:
        if key in _RUN_OPTIONS:
            raise InputError(f"{key} is not part of a tournament: give --{key} when you run it")
        if key not in _KEYS:
            advice = suggestion(key, [*_KEYS, *_RULE_TABLES, *known])
            raise InputError(f"there is no setting {key!r}. {advice}")
    return rules


def _settings(document: dict[str, Any], folder: Path) -> dict[str, Any]:
    """The keywords of `Tournament`, with paths taken from the file's own folder."""
    rules = _take_rules(document)
    if isinstance(document.get("matcher"), str):
        document["matcher"] = {"kind": document["matcher"]}
    for table in (document, rules, document.get("matcher")):
        if isinstance(table, dict):
            table.update({key: _located(key, value, folder) for key, value in table.items()})
    for key in document.keys() & {"bots", "table"}:
        names = split_names(document[key]) if isinstance(document[key], str) else document[key]
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            raise InputError(f'{key} must be a list of names, as in ["memory", "random"]')
        document[key] = [find_bot(name, document["game"], folder) for name in names]
    if isinstance(document.get("gauntlet"), str):
        document["gauntlet"] = find_bot(document["gauntlet"], document["game"], folder)
    return {**document, "rules": rules}


def _located(key: str, value: Any, folder: Path) -> Any:
    """A setting, made a whole path if it names a file, a plug-in or a model's folder."""
    if key == "rules" and isinstance(value, list):
        return [_located(key, rule, folder) for rule in value]
    if not isinstance(value, str):
        return value
    path = folder / Path(value).expanduser()
    plug_in = key in ("kind", "rules") and ".py:" in value
    local_model = key.endswith("_model") and path.is_dir()
    return str(path) if key in _FILES or plug_in or local_model else value
