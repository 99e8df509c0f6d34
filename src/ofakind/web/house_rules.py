"""What a server is started with: bots to offer, decks, and a study's prompts and notice."""

from collections.abc import Mapping, Sequence
from inspect import Parameter
from itertools import count
from pathlib import Path

from ofakind.bots.registry import find_bot, games_of, list_bots, parameters_of
from ofakind.errors import InputError
from ofakind.files import FileName
from ofakind.games.three_of_a_kind.definition import THREE_OF_A_KIND
from ofakind.games.three_of_a_kind.game import PLAYERS
from ofakind.play.rules import complete_rules
from ofakind.text import decode
from ofakind.web import limits
from ofakind.web.rooms.settings import USUAL_BOT, WRITING, HouseRules, Settings

_NEED_SETTING_UP = ("llm",)  # offered only through --bots, which names its model


def house_rules(
    bots: Sequence[str],
    cards: Mapping[str, FileName],
    notice: FileName | None = None,
) -> HouseRules:
    """`cards` names any files of categories, adjectives or prompts. All are checked here."""
    if "prompts" in cards and len(cards) > 1:
        raise InputError("fixed prompts take the place of the decks; give one or the other")
    checked = complete_rules(THREE_OF_A_KIND, PLAYERS[0], {**cards, "choosy": True})
    rules = {name: checked[name] for name in cards}
    if (rounds := checked["rounds"]) > limits.ROUNDS:
        raise InputError(f"{cards['prompts']}: {rounds:,} rounds, and the limit is {limits.ROUNDS}")
    if "prompts" in rules:
        rules["rounds"] = rounds
    settings = Settings(rounds=rounds)
    menus = {game: _menu(game, bots) for game in USUAL_BOT}
    return HouseRules(menus, {WRITING: rules}, _read_notice(notice) if notice else "", settings)


def _menu(game: str, own: Sequence[str]) -> dict[str, str]:
    """Each bot under a label without its parameters, which may hold an address or a key."""
    ready = [
        name
        for name, cls in list_bots(game).items()
        if name not in _NEED_SETTING_UP and Parameter.empty not in parameters_of(cls).values()
    ]
    menu: dict[str, str] = {}
    for bot in dict.fromkeys([*(b for b in own if game in games_of(b)), USUAL_BOT[game], *ready]):
        find_bot(bot, game).make()  # a refused parameter is found now
        name = bot.partition("[")[0].rpartition(":")[2].strip()
        labels = (f"{name} {number}" if number > 1 else name for number in count(1))
        menu[next(label for label in labels if label not in menu)] = bot
    return menu


def _read_notice(name: FileName) -> str:
    path = Path(name).expanduser()
    with path.open("rb") as file:
        content = file.read(8 * limits.NOTICE_LENGTH)
    if content.startswith((b"PK\x03\x04", b"%PDF", b"{\\rtf")):
        raise InputError(f"{path}: save the notice as plain text")
    if not 0 < len(text := decode(content, str(path)).strip()) <= limits.NOTICE_LENGTH:
        raise InputError(f"{path}: a notice has from 1 to {limits.NOTICE_LENGTH:,} characters")
    return text
