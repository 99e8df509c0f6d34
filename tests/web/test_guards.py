"""Who may do what, and the limits."""

import json

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from ofakind.web import limits

TOKEN = "t" * 32


def closing(socket, *messages):
    """The code and reason with which the server ends a connection."""
    with pytest.raises(ConnectionClosed) as ended:
        for message in messages:
            socket.send(message if isinstance(message, str | bytes) else json.dumps(message))
        while True:
            socket.recv(60)
    return ended.value.rcvd.code, ended.value.rcvd.reason


def test_a_phone_cannot_do_the_hosts_or_the_servers_actions_or_anothers(server, write):
    host, ann, bo = server.table(["Ann", "Bo"])
    write(host, {})
    theirs = {
        "advance": {},
        "again": {},
        "close": {},
        "set": {"timer": 1},
        "remove": {"player": 2},
        "release": {"player": 2},
        "rename": {"player": 2, "name": "X"},
        "stand_in": {"player": 2, "bot": "random"},
        "add_bot": {"bot": "random"},
        "away": {"player": 2},
        "checked": {"seat": 1, "repeats": []},
        "fault": {"bot": "", "cause": ""},
        "hand_in": {"by": 2, "answers": ["a", "b", "c"]},
        "draft": {"self": 2, "answers": ["a", "b", "c"]},
        "apply": {},
        "__init__": {},
        "_act": {"do": "close"},
    }
    before = json.dumps(bo.fresh().state)
    for action, given in theirs.items():
        with pytest.raises(server.Refused):
            ann.do(action, **given)
    assert json.dumps(bo.fresh().state) == before


def test_the_hosts_page_can_name_no_file_as_a_bot(server):
    with pytest.raises(server.Refused, match="no such bot"):
        server.host().do("add_bot", bot="mine.py:Bot")


def test_a_phone_without_a_seat_learns_nothing(server):
    host, *_ = server.table(["Ann", "Bo"])
    guest = server.phone(host)
    with pytest.raises(server.Refused, match="Join"):
        guest.do("advance")
    assert set(guest.state) == {"notice", "clock", "you"}


def test_only_the_hosts_key_opens_the_hosts_socket_and_requests(server):
    for key in ("", "é", server.key[:-1]):
        assert closing(server.socket(), {"room": server.first_room, "host_key": key})[0] == 4003
    for method, path in [
        ("GET", "house"),
        ("GET", "export"),
        ("POST", "rooms"),
        ("POST", "sheets/1"),
    ]:
        assert server.api(path, method, key="guess").status_code == 403
    assert server.key not in "".join(server.phone(server.host(), "Ann").traffic)


def test_another_sites_page_is_turned_away(server):
    for origin in ("http://elsewhere.example", "null", server.url[:-2]):
        with pytest.raises(InvalidStatus, match="403"):
            server.socket(origin=origin)
        assert server.api("house", "GET", headers={"Origin": origin}).status_code == 403
    server.socket(origin=server.url.rstrip("/"))
    policy = httpx.get(server.url, trust_env=False).headers["content-security-policy"]
    assert "default-src 'self'" in policy


def test_wrong_codes_are_rationed_but_a_seated_phone_gets_back_in(server):
    host, ann = server.table(["Ann"], start=False)

    def knock(room, token=TOKEN):  # as one address behind a proxy, so that other tests get in
        socket = server.socket(additional_headers={"X-Forwarded-For": "127.0.0.9"})
        socket.send(json.dumps({"room": room, "token": token}))
        return socket

    reasons = [closing(knock("BBBBBBBB"))[1] for _ in range(2 * limits.GUESSES_A_MINUTE + 1)]
    assert "no room" in reasons[0] and any("Too many" in reason for reason in reasons)
    code = host.greeting["room"]
    assert "Ann" in knock(f"{code[:4].lower()} - {code[4:]}", ann.greeting["token"]).recv(60)


@pytest.mark.parametrize(
    ("messages", "code"),
    [
        (["x" * (limits.MESSAGE_BYTES + 1)], 1009),
        (["not json"], 1008),
        ([b"\xff"], 1008),
        (["[" * 5000], 1008),
        (['{"id": "a", "do": "join", "given": {"name": "\\ud800"}}'], 1008),
        ([{"id": "p", "do": "ping"}] * 500, 1013),
    ],
)
def test_a_message_past_the_limits_ends_only_its_own_connection(server, messages, code):
    host, ann = server.table(["Ann"], start=False)
    assert closing(server.phone(host).socket, *messages)[0] == code
    ann.fresh(), host.do("close")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        (" \u200b", "Type a name"),
        ("x" * 25, "24"),
        ("a\u202eb", "shown"),
        (" ANN ", "here already"),
        (7, "string"),
    ],
)
def test_a_name_is_refused_with_its_cause(server, name, cause):
    host, _ = server.table(["Ann"], start=False)
    with pytest.raises(server.Refused, match=cause):
        server.phone(host, name)
    host.do("close")


def test_bad_arguments_change_nothing(server, write):
    host, ann, _ = server.table(["Ann", "Bo"])
    write(host, {})
    for answers in (["a", "b"], ["a", "b", "c" * 301], ["a", "b", 3], "abc", None):
        with pytest.raises(server.Refused, match="answers"):
            ann.do("hand_in", answers=answers)
    for changes in ({"timer": -1}, {"pace": "fast"}, {"rounds": 2}, {"colour": "red"}):
        with pytest.raises(server.Refused):
            host.do("set", **changes)
    assert ann.awaited


def test_a_removed_phone_is_cut_off_and_a_locked_room_takes_nobody_new(server):
    host, ann = server.table(["Ann"], start=False)
    host.do("set", locked=True).do("remove", player=1)
    assert closing(ann.socket)[0] == 4003
    with pytest.raises(server.Refused, match="locked"):
        ann.reconnect().do("join", name="Ann")


def test_the_host_can_move_a_seat_to_a_new_phone(server, write):
    host, ann, _ = server.table(["Ann", "Bo"])
    write(host, {})
    ann.do("draft", answers=["half", "", ""])
    host.do("release", player=1)
    assert closing(ann.socket)[0] == 4003
    assert server.phone(host, "ann").you["card"]["answers"][0] == "half"


def test_rooms_and_uploads_have_limits(own_server):
    server = own_server()
    replies = [server.api("rooms") for _ in range(limits.ROOMS)]
    assert replies[-2].is_success and "Close one" in replies[-1].json()["error"]
    reply = server.api("sheets?name=big.csv", content=b"x" * (limits.UPLOAD_BYTES + 1))
    assert reply.status_code == 413 and "limit" in reply.json()["error"]
