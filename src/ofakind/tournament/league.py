"""Adding a bot to a stored run. Only its own games are played."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ofakind.bots.registry import BotLike, Entry, find_bot
from ofakind.errors import InputError
from ofakind.files import FileName
from ofakind.rulings.ruling import Ruling, Rulings
from ofakind.tournament.results import Results
from ofakind.tournament.storage import store
from ofakind.tournament.tournament import Tournament


def add_bot(
    folder: FileName,
    bot: BotLike,
    *,
    games: int | None = None,
    bots: Mapping[str, BotLike] | None = None,
    **options: Any,
) -> Results:
    """Play a new bot against a run's field, until it has had as many seats as the others.

    `games` is how many the whole run should then hold, if more or fewer than that. The field is
    found again by its names; `bots` gives those that were entered as classes or instances.
    `options` are those of `Tournament.run`. The same call resumes.
    """
    results = Results(folder)
    stored = results.settings
    if stored["fixed_table"] or "played_with" in stored:
        raise InputError(f"{folder}: a run at one fixed table, or a rescored one, takes no new bot")
    league, entry = _reopened(stored, bots or {}), find_bot(bot, results.game)
    added = {gauntlet["bot"]: gauntlet for gauntlet in stored.get("gauntlets", ())}
    if entry.name not in added:
        entry.make()  # a refused parameter must not get into the settings
        seats = results.deals * results.players / len(stored["field"])
        before, deals = league.settings(), max(1, math.ceil(min(seats, results.deals)))
        added[entry.name] = league.admit(entry, results.deals, deals)
        store.amend(results.folder, before, league.settings(), results.deals)
    last = added[entry.name]
    enough = max(results.deals, last["after"] + (last["deals"] or 0)) * results.players
    league.set_games(enough if games is None else games)
    return league.run(folder, **options)


def _reopened(stored: Mapping[str, Any], given: Mapping[str, BotLike]) -> Tournament:
    def entry(name: str) -> Entry:
        try:
            return replace(find_bot(given.get(name, name), stored["game"]), name=name)
        except InputError as error:
            raise InputError(f"the run's bot {name!r} cannot be found again: {error}") from error

    later = list(stored.get("gauntlets", ()))
    field = stored["field"][: len(stored["field"]) - len(later)]
    first = entry(later.pop(0)["bot"]) if later and later[0]["deals"] is None else None
    rulings = Rulings.of(Ruling(**ruling) for ruling in stored["rulings"])
    league = Tournament(
        stored["game"],
        list(map(entry, field)),
        gauntlet=first,
        rulings=rulings if stored["matcher"] else None,
        **{key: stored[key] for key in ("players", "seed", "rules", "matcher", "time_limit")},
    )
    league.swept = stored.get("sweep", [])
    for gauntlet in later:
        league.admit(entry(gauntlet["bot"]), gauntlet["after"], gauntlet["deals"])
    return league
