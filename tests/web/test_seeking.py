"""Three-by-Three, played through the server's sockets."""

import json
import time

import pytest

from ofakind.web import load_games

GAME = {"game": "three-by-three"}


def faces(game):
    rows = [(None, game["matrix"]), *enumerate(game["hands"])]
    return {(seat, at): card for seat, cards in rows for at, card in enumerate(cards) if card}


def record(server, host):
    return load_games(server.folder).record(host.fresh().state["room"]["number"])


def test_a_whole_game_shows_no_card_but_those_that_are_out_and_ones_own(server):
    host, *phones = server.table(["Ann", "Bo"], bots=["memory"], referee=True, **GAME)
    watcher = server.phone(host, "Late")
    for _ in range(4):  # people make the first moves, and then bots take over
        host.until(lambda: host.state["awaited"] in ([1], [2]) or host.game["stage"] == "over")
        phone = next((p for p in phones if p.fresh().awaited), None)
        if phone:
            phone.do("move", code=phone.you["reveals"][-1]["code"])
        host.fresh()
    host.do("stand_in", player=1, bot="memory").do("stand_in", player=2, bot="memory").at("over")

    played, allowed, hands = record(server, host), {}, {}
    game = played.new_game()
    for action in played.actions:
        turn = game.turn + 1
        hands.setdefault(turn, game.hands)
        for event in game.apply(action):
            if hasattr(event, "card"):
                allowed.setdefault(turn, {})[tuple(event.place)] = event.card
    assert host.game["winners"] == list(game.winners) != []
    for client in (host, watcher, *phones):
        state, checked = {}, 0
        for message in client.fresh().traffic:
            state.update(json.loads(message))
            if (seen := state.get("game")) and seen["stage"] != "over":
                assert faces(seen).items() <= allowed.get(seen["turn"], {}).items()
                own = state.get("you") or {}
                assert own.get("hand") is None or own["hand"] == list(
                    hands[seen["turn"]][own["seat"]]
                )
                assert ("hand" in own) == (client in phones)
                checked += 1
        assert checked and str(played.seed) not in "".join(client.traffic)


def test_a_turns_cards_stay_up_for_a_while_and_then_turn_back(server):
    host, ann, bo = server.table(["Ann", "Bo"], pace=10, **GAME)
    with pytest.raises(server.Refused, match="not your turn"):
        bo.do("move", code=12)
    while ann.fresh().awaited:
        ann.do("move", code=ann.you["reveals"][-1]["code"])
    assert bo.fresh().game["stage"] in ("miss", "set") and len(faces(bo.game)) > 1
    with pytest.raises(server.Refused, match="not your turn"):
        bo.do("move", code=12)
    host.do("set", pace=0)
    assert faces(bo.at("reveal", "over").game) == {} and bo.game["story"] == []


def test_everyone_votes_at_once_on_adding_cards(server):
    _, ann, bo, cy = server.table(["Ann", "Bo", "Cy"], **GAME)
    for last, size in (("agree", 12), ("refuse", 12)):
        ann.do("move", code=ann.fresh().you["propose"])
        cy.do("move", code=cy.at("vote").you["vote"]["agree"])
        bo.do("move", code=bo.at("vote").you["vote"][last])
        assert len(ann.at("reveal").game["matrix"]) == size
    assert ann.you["propose"] is None and ann.game["story"][-1] == "Bo refuses."


def test_a_hint_needs_the_hosts_leave_and_is_private(server):
    host, ann, bo = server.table(["Ann", "Bo"], **GAME)
    with pytest.raises(server.Refused, match="not allowed"):
        ann.do("ask_hint")
    host.do("set", hints=True)
    hint = ann.do("ask_hint").until(lambda: isinstance(ann.you["hint"], int)).you["hint"]
    assert hint in [ann.you["propose"], *(reveal["code"] for reveal in ann.you["reveals"])]
    assert "hint" not in bo.fresh().you


def test_bots_keep_the_pace(server):
    host, ann = server.table(["Ann"], bots=["random"], pace=0.3, **GAME)
    ann.do("away")
    host.until(lambda: host.game["turn"] == 2)
    moves = load_games(server.folder).actions.query(f"game == {host.state['room']['number']}")
    assert moves.query("action == 'move'").seconds.diff().min() >= 0.29
    host.do("close")


def test_a_latecomer_is_given_a_bots_seat_and_a_removed_players_goes_to_a_bot(server):
    host, ann, _ = server.table(["Ann", "Bo"], bots=["random"], **GAME)
    late = server.phone(host, "Late")
    host.do("give_seat", player=4, seat=2).do("remove", player=2)
    assert len(late.fresh().you["hand"]) == 3
    while ann.fresh().awaited:
        ann.do("move", code=ann.you["reveals"][-1]["code"])
    late.until(lambda: late.awaited or late.game["stage"] == "over")
    assert record(server, host).bots == ("Ann", "Player 2", "Late")


@pytest.mark.parametrize(
    ("bot", "cause"), [("Crashes", "process stopped"), ("Cheats", "not an action")]
)
def test_a_bot_that_fails_is_replaced_in_the_open(server, bot, cause):
    host, *_ = server.table([], bots=[bot, bot], **GAME)
    host.until(lambda: "random bot" in host.state["room"]["news"] and host.game["turn"] > 1)
    host.do("close")
    assert cause in server.log


def test_a_bot_that_hangs_stalls_no_other_room(server):
    stuck, *_ = server.table([], bots=["Hangs", "Hangs"], **GAME)
    time.sleep(0.5)
    other, *_ = server.table([], bots=["memory", "memory"], referee=True, **GAME)
    other.at("over")
    assert stuck.fresh().game["turn"] == 1 and not stuck.state["room"]["news"]
    stuck.do("stand_in", player=1, bot="random").until(lambda: stuck.game["turn"] == 2)
    stuck.do("close")
