"""3 of a Kind, played through the server's sockets."""

import json

import pytest

from ofakind.rulings.ruling import Rulings
from ofakind.web import load_games


def groups(client, space):
    column = client.game["columns"][space]
    return {frozenset(group["answers"]): group["points"] for group in column["groups"]}


def record(server, host):
    return load_games(server.folder).record(host.state["room"]["number"])


def test_a_round_by_the_rulebook_and_nobody_is_sent_what_they_may_not_see(server):
    host, ann, bo, cy = server.table(["Ann", "Bo", "Cy"], rounds=1, choosy=True)
    everyone = host, ann, bo, cy
    for chooser in (ann, bo, cy, ann):
        hand = chooser.fresh().you["hand"]
        with pytest.raises(server.Refused, match="not your turn"):
            (cy if chooser is bo else bo).do("choose", card=hand[0])
        chooser.do("choose", card=hand[0])
        seen = "".join(
            m for other in everyone if other is not chooser for m in other.fresh().traffic
        )
        assert len(hand) == 3 and not any(f'"{card}"' in seen for card in hand[1:])

    ann.do("hand_in", answers=["quokka", "quokkas", "zither"])
    card = ann.until(lambda: ann.you["card"]["repeats"]).you["card"]
    assert (card["status"], card["repeats"]) == ("draft", [[1, 0]])
    bo.do("draft", answers=["second thoughts", "", ""])
    cards = {ann: ["quokka", "marimba", "zither"], bo: ["Quokkas", "ocarina", "Kumquat"]}
    for phone, answers in cards.items():
        phone.do("hand_in", answers=answers).until(lambda p=phone: not p.awaited)

    def kept_secret(space):
        for phone, answers in cards.items():
            seen = "".join(
                m for other in everyone if other is not phone for m in other.fresh().traffic
            )
            assert not any(answer in seen for answer in answers[space:])

    kept_secret(0)
    cards[cy] = ["wombat", "theremin", "kumquats"]
    cy.do("hand_in", answers=cards[cy])
    assert groups(host.at("rest"), 0) == {
        frozenset(["quokka", "Quokkas"]): 2,
        frozenset(["wombat"]): 0,
    }
    assert any("forms of" in group["reason"] for group in host.game["columns"][0]["groups"])
    counts = [
        len(json.loads(m)["game"]["columns"][0]["groups"]) for m in host.traffic if '"groups"' in m
    ]
    assert counts == sorted(counts)
    kept_secret(1)
    for phone in (ann, bo, cy):
        phone.do("go_on")

    assert cy.at("style").awaited
    with pytest.raises(server.Refused, match="not yours"):
        ann.do("award", seats=[0])
    with pytest.raises(server.Refused, match="cannot have"):
        cy.do("award", seats=[2])
    cy.do("award", seats=[0])
    kept_secret(2)
    for stage in ("rest", "rest", "scores"):
        host.at(stage).do("advance")
    assert host.at("over").game["scores"] == [3, 4, 2] == list(record(server, host).scores)
    assert not any("second thoughts" in m for other in (host, ann, cy) for m in other.traffic)


def test_a_close_call_and_an_appeal_are_voted_on_and_remembered(own_server, write, finish_round):
    server = own_server()
    host, ann, bo, cy = server.table(["Ann", "Bo", "Cy"], rounds=2)
    cards = {ann: "bench/cat/red", bo: "settle/moggy/red", cy: "chair/cat/blue"}
    write(host, cards)
    assert bo.at("vote").game["columns"][0]["whole"] and bo.game["ballot"]["b"] == "settle"
    with pytest.raises(server.Refused, match="have been shown"):
        bo.do("appeal", a="cat", b="moggy")
    for phone, same in ((ann, False), (ann, True), (bo, True), (cy, False)):
        phone.do("vote", same=same)
    assert groups(host.at("rest"), 0)[frozenset(["bench", "settle"])] == 2
    assert host.game["decision"]["tally"] == [2, 1]
    with pytest.raises(server.Refused, match="has been decided"):
        cy.do("appeal", a="settle", b="bench")

    host.do("advance").at("rest")
    bo.do("appeal", a="moggy", b="cat")
    host.at("vote").do("decide", same=True)
    assert groups(host.at("rest"), 1) == {frozenset(["cat", "moggy"]): 3}
    cy.do("appeal", a="chair", b="bench")
    ann.do("vote", same=True), bo.do("vote", same=False)
    assert host.do("advance").at("rest").game["decision"]["same"] is None
    kept = Rulings(server.folder / "ofakind-rulings.json")
    assert [(r.a, r.b, r.same, r.by) for r in kept] == [
        ("bench", "settle", True, "the table"),
        ("moggy", "cat", True, "the host"),
    ]

    finish_round(host)
    write(host, cards)
    assert host.at("rest", "vote").game["gained"] == [2, 2, 0]


def test_a_repeat_that_is_handed_in_anyway_is_void_until_the_table_says_otherwise(server, write):
    host, ann, bo, cy = server.table(["Ann", "Bo", "Cy"], host_decides=True)
    write(host, {bo: "x/spectacles/y", cy: "x/lens/y"})
    ann.do("hand_in", answers=["spectacle", "spectacles", "y"], anyway=True)
    host.at("rest").do("advance").at("rest", "style")
    assert host.game["columns"][1]["rest"] == [{"seat": 0, "answer": "spectacles", "why": "repeat"}]
    ann.do("appeal", a="spectacle", b="spectacles")
    with pytest.raises(server.Refused, match="host decides"):
        ann.do("vote", same=False)
    host.do("decide", same=False)
    assert groups(host.at("rest"), 1)[frozenset(["spectacles"])] == 2


@pytest.mark.parametrize(("other", "asked"), [("tuffet", True), ("pouffe", False)])
def test_a_doubt_about_one_card_is_asked_only_if_points_hang_on_it(server, write, other, asked):
    host, *phones = server.table("ABCD")
    cards = ["stool/tuffet/z", f"x/{other}/z", "x/y/z", "x/y/z"]
    write(host, dict(zip(phones, cards, strict=True)))
    host.at("rest").do("advance").at("rest", "vote")
    assert (host.game["stage"] == "vote" and host.game["ballot"]["repeat"]) is asked


def test_a_non_answer_is_a_blank_and_no_repeat(server, write):
    host, *phones = server.table("ABCD")
    write(host, dict(zip(phones, ["idk/idk/y", "idk/x/y", "a/x/y", "a/x/y"], strict=True)))
    assert host.at("rest").game["gained"] == [0, 0, 2, 2]
    left_out = host.game["columns"][0]["rest"]
    assert [(each["answer"], each["why"]) for each in left_out] == [("idk", "blank")] * 2


def test_stylish_gives_a_point_beside_a_match(server, write):
    host, *phones = server.table("ABCD", stylish=True)
    write(host, dict(zip(phones, ["a/x/y", "a/x/y", "b/x/y", "c/x/y"], strict=True)))
    phones[1].at("style").do("award", seats=[3])
    assert host.at("rest").game["gained"] == [2, 2, 0, 1]


def test_two_play_the_challenge_and_a_latecomer_waits_for_the_next_game(
    server, write, finish_round
):
    host, ann = server.table(["Ann"], bots=["Fixed"])
    late = server.phone(host, "Late")
    for _ in range(6):
        write(host, {ann: "sofa/throne/nothing alike"})
        finish_round(host)
    assert (host.game["scores"], host.game["rating"]) == ([36, 36], "Incredible Mind Meld")
    assert late.fresh().you["seat"] is None
    host.do("again").do("start")
    assert late.fresh().you["seat"] == 2


def test_a_class_with_latecomers_a_hidden_answer_and_a_removal(server, write, finish_round):
    host, *pupils = server.table([f"Pupil {n}" for n in range(58)], rounds=2, screening=True)
    remote = server.host(host.greeting["room"], remote=True)
    write(
        host, {pupil: f"{'lion' if n < 40 else 'tiger'}/x/y" for n, pupil in enumerate(pupils[1:])}
    )
    pupils.append(server.phone(host, "Rude name").do("hand_in", answers=["lions", "x", "y"]))
    assert remote.fresh().state["screening"] is None
    pupils[0].do("hand_in", answers=["rudeword", "x", "y"])
    assert [each["answer"] for each in remote.at("screen").state["screening"][0]] == [
        *("lion", "lions", "rudeword", "tiger")
    ]
    remote.do("hide", answer="rudeword").do("rename", player=59, name="Sam").do("advance")
    assert groups(host.at("rest"), 0) == {
        frozenset(["lion", "lions"]): 41,
        frozenset(["tiger"]): 17,
    }

    last = server.phone(host, "Last")
    with pytest.raises(server.Refused, match="full"):
        server.phone(host, "One too many")
    host.do("remove", player=2).do("set", screening=False)
    finish_round(host)
    assert host.game["choosers"] == [2, 3, 4, 5]
    write(host, {last: "a/b/c", pupils[2]: "a/b/d"})
    last.until(lambda: not last.awaited), pupils[2].until(lambda: not pupils[2].awaited)
    host.do("advance")
    finish_round(host)

    assert not any(
        "rudeword" in m for client in (host, *pupils[2:5]) for m in client.fresh().traffic
    )
    played = record(server, host)
    assert played.replay().scores == tuple(host.game["scores"]) and played.scores[0] == 118
    assert played.bots[1] == "Player 2" and played.bots[58:] == ("Sam", "Last")
    assert played.scores[59] in (4, 5) and "rudeword" not in json.dumps(played.document())


def test_an_answer_that_was_shown_can_still_be_hidden(server, write):
    host, ann, bo, cy = server.table(["Ann", "Bo", "Cy"])
    write(host, {ann: "oops/x/y", bo: "z/x/y", cy: "z/x/y"})
    assert "oops" in json.dumps(bo.at("rest").state)
    host.do("hide", answer="oops")
    assert "oops" not in json.dumps(bo.fresh().state) + json.dumps(bo.at("rest").state)


def test_the_timer_hands_in_what_was_typed(server, write):
    host, ann, bo = server.table(["Ann", "Bo"])
    write(host, {ann: "kettle/x/y"})
    bo.do("draft", answers=["kettle", "", ""])
    assert host.do("set", timer=1).state["deadline"]
    assert host.at("rest").game["gained"] == [3, 3]


def test_a_bot_takes_over_from_someone_who_can_then_come_back(server, write, finish_round):
    host, ann, bo, cy = server.table(["Ann", "Bo", "Cy"])
    write(host, {ann: "sofa/x/y", bo: "z/x/y"})
    host.do("stand_in", player=3, bot="Fixed")
    with pytest.raises(server.Refused, match="stepped away"):
        cy.do("draft", answers=["a", "b", "c"])
    assert groups(host.at("rest"), 0)[frozenset(["sofa"])] == 2
    cy.do("back"), bo.do("away")
    finish_round(host)
    assert host.game["choosers"] == [2, 0, 2, 0]
    write(host, {ann: "a/x/y", cy: "a/x/y"})
    assert host.at("rest").game["gained"] == [2, 0, 2]


def test_a_tap_for_an_earlier_moment_and_a_message_sent_twice_do_nothing(server):
    host, *_ = server.table(["Ann", "Bo"])
    step = host.state["step"]
    host.do("advance", id="once", step=step).do("advance", id="once", step=step)
    with pytest.raises(server.Refused, match="moved on"):
        host.do("advance", step=step)
    assert len(host.game["chosen"]) == 1
