"""What a game of 3 of a Kind waits for: bots, the matcher, and the clock."""

from collections.abc import Container, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from ofakind.errors import IllegalAction, OfakindError
from ofakind.games.protocol import Json
from ofakind.games.three_of_a_kind import Phase, View
from ofakind.games.three_of_a_kind.game import rivals
from ofakind.terminal import note
from ofakind.web.rooms.actions import Chore, Given
from ofakind.web.rooms.players import Player
from ofakind.web.rooms.writing.game import Writing
from ofakind.web.rooms.writing.reveal import Reveal
from ofakind.web.workers import matching

if TYPE_CHECKING:
    from ofakind.web.workers.pools import Workers

CHOICE_SECONDS = 30  # with a timer, for anything but writing
STRAGGLER_SECONDS = 10  # once most of the table is ready, or the vote cannot turn
_BOT_ACTIONS = {"choose": "choose", "write": "hand_in", "style": "award"}


def chores(game: Writing, online: Container[int]) -> Iterator[Chore]:
    stage, step, settings = game.stage, game.step, game.table.settings
    cards, reveal = game.round.cards, game.round.reveal
    for player in game.awaited:
        if player.bot:
            yield _bot_chore(game, player)
        elif not player.playing and any(other.playing for other in game.seats):
            yield Chore("advance", step)
    if settings.timer and stage in ("choose", "write", "vote", "style"):
        seconds = settings.timer if stage == "write" else min(settings.timer, CHOICE_SECONDS)
        if not (stage == "vote" and settings.host_decides):
            yield Chore("advance", (step, seconds), seconds, timer=True)
    if stage == "write" and cards:
        yield from cards.chores()
    elif stage == "compare" and reveal:
        key = step, frozenset(reveal.hidden)
        yield Chore("hear", key, work=partial(_hear, game.session.state.dealer, reveal))
    elif stage == "reveal" and reveal:
        yield Chore("show_group", (step, reveal.shown), settings.pace)
    elif reveal:
        yield from _waiting_for_the_table(game, reveal, online)


def _waiting_for_the_table(
    game: Writing, reveal: Reveal, online: Container[int]
) -> Iterator[Chore]:
    """Nothing here needs the host, unless the host asked for that, and nobody offline is missed."""
    settings, people = game.table.settings, [p for p in game.table.players if p.present]
    if game.stage == "vote" and reveal.ballot and not settings.host_decides:
        done, most = set(reveal.ballot.votes), max(reveal.ballot.tally)
    elif game.stage in ("rest", "scores") and not settings.host_advances:
        done, most = reveal.ready, len(reveal.ready)
    else:
        return
    here = [person for person in people if person.id in online or person in done]
    if not people:  # bots alone
        yield Chore("advance", (game.step, "alone"), settings.pace * 3)
    elif done and done.issuperset(people):
        yield Chore("advance", (game.step, "all"))
    elif most > len(here) / 2:
        yield Chore("advance", (game.step, "most"), STRAGGLER_SECONDS, timer=True)


def _bot_chore(game: Writing, player: Player) -> Chore:
    stage, seat = game.stage, game.seats.index(player)
    work = game.asking(player.bot, seat, partial(_view, game, seat), partial(_given, stage))
    delay = game.table.settings.pace
    return Chore(_BOT_ACTIONS[stage], (game.step, player.bot), delay, work=work, bot=player.id)


def _view(game: Writing, seat: int) -> View:
    view, reveal = game.session.view(seat), game.round.reveal
    if reveal is None:
        return view
    owed = reveal.compared[reveal.owed or 0]
    ranking = replace(view, phase=Phase.STYLE, adjective=owed.adjective, rivals=rivals(owed))
    return replace(ranking, style_candidates=owed.style_candidates)


def _given(stage: str, stored: Json) -> Given:
    match stage, stored:
        case "choose", [{"choose": card}]:
            return {"card": card}
        case "write", [{"write": answers}]:
            return {"answers": answers}
        case "style", [{"rank": seats, "reason": reason}]:
            return {"seats": list(map(int, seats)), "reason": reason}
    raise IllegalAction(f"that is no action of the {stage} phase")


async def _hear(dealer: int, reveal: Reveal, workers: "Workers") -> Given:
    hear = partial(workers.matching.run, matching.hear, dealer, reveal.round)
    heard = await hear([decision.ruling for decision in reveal.unheard])
    if reveal.judged or not (workers.judge and heard["close_calls"]):
        return {"heard": heard}
    try:
        rulings = await workers.consult(heard)
    except OfakindError as error:
        note(f"warning: the judge gave no rulings: {error}")
        return {"heard": heard, "judged": "failed"}
    spaces = {frozenset((c["a"], c["b"])): c["space"] for c in reversed(heard["close_calls"])}
    ruled = [
        {"a": r.a, "b": r.b, "same": r.same, "space": spaces[frozenset((r.a, r.b))]}
        for r in rulings
    ]
    return {"heard": await hear(rulings) if rulings else heard, "judged": "done", "ruled": ruled}
