"""Nothing that was accepted is lost, and nothing is done twice."""

import json
import threading
import time

import pytest
from websockets.exceptions import ConnectionClosed

from ofakind.web import load_games


def test_every_room_resumes_after_a_kill(own_server, write, finish_round):
    server = own_server()
    host, ann, bo, cy = writing = server.table(["Ann", "Bo", "Cy"], rounds=1)
    write(host, {ann: "bench/x/y"})
    ann.until(lambda: not ann.awaited), bo.do("draft", answers=["sett", "", ""])
    seeking = server.table(["Di", "Ed"], game="three-by-three")
    seeking[1].do("move", id="flip", code=12)
    voting = server.table("ABC")
    write(voting[0], dict(zip(voting[1:], ["bench/x/y", "settle/x/y", "z/x/y"], strict=True)))
    voting[1].at("vote").do("vote", same=True)
    second = server.table(["Flo", "Gus"])
    second[0].do("again", id="again")
    closed = server.host().do("close")
    clients = [*writing, *seeking, *voting, *second]
    before, links = [dict(client.fresh().state) for client in clients], server.links

    server.kill()
    journal = next((server.folder / "games").glob(f"*{host.greeting['room']}*"))
    journal.write_bytes(journal.read_bytes() + b'{"at":1,"by":2,"do":"hand')
    server.start()
    assert server.links == links
    for client in clients:
        client.reconnect()
    seeking[1].do("move", id="flip", code=13), second[0].do("again", id="again")
    for client, state in zip(clients, before, strict=True):
        assert client.fresh().state | {"clock": 0, "loading": 0} == state | {
            "clock": 0,
            "loading": 0,
        }
    with pytest.raises(ConnectionClosed, match="closed"):
        closed.reconnect()

    write(host, {bo: "settle/x/y", cy: "z/x/y"})
    finish_round(host)
    assert load_games(server.folder).record(host.state["room"]["number"]).scores[0] >= 6

    # A kill in the middle of a stream of actions, each of which is then sent again.
    sent, accepted = [], 0
    threading.Timer(0.4, server.process.kill).start()
    with pytest.raises(ConnectionClosed):
        while True:
            sent.append(f"Name {len(sent)}")
            second[0].do("rename", id=sent[-1], player=1, name=sent[-1])
            accepted += 1
            time.sleep(0.03)
    server.kill(), server.start()
    assert second[0].reconnect().state["players"][0]["name"] in sent[accepted - 1 :]
    for name in sent:
        second[0].do("rename", id=name, player=1, name=name)
    lines = max((server.folder / "games").glob(f"*{second[0].greeting['room']}*")).read_text()
    entries = list(map(json.loads, lines.splitlines()[1:]))
    assert [entry["given"]["name"] for entry in entries] == sent


def test_a_slow_comparison_stalls_no_other_room(own_server, write):
    server = own_server()
    slow, *phones = server.table(["Ann", "Bo"])
    write(slow, dict(zip(phones, ["treacle//", "honey//"], strict=True)))
    slow.at("compare")
    quick, *phones = server.table(["Cy", "Di"])
    write(quick, dict(zip(phones, ["jam/x/y", "jam/x/y"], strict=True)))
    assert quick.at("rest").game["gained"] == [3, 3] and slow.fresh().game["stage"] == "compare"
