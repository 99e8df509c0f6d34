import random

import pytest

from ofakind import InputError, Matcher
from ofakind.explore.replay import ending, load_game, scenes, showings
from ofakind.games.registry import find_game
from ofakind.games.three_by_three import Shown
from ofakind.games.three_of_a_kind import Write
from ofakind.play.session import Session

NAMES = list("ABCDEF")


@pytest.mark.parametrize("players", [2, 4, 6])
def test_every_shown_card_has_a_scene_in_which_it_is_out(players):
    rng, shown = random.Random(players), []
    session = Session.deal(find_game("three-by-three"), NAMES[:players], 0, {"turn_limit": 400})
    while not session.state.over:
        events = session.submit(session.state.seat, rng.choice(session.state.legal_actions()))
        shown += [(event.place, event.card) for event in events if isinstance(event, Shown)]
    drawn = []
    for scene in scenes(session.record(), NAMES):
        if scene.out:
            seat, position = scene.out[-1]
            card = (scene.layout.matrix if seat is None else scene.layout.hands[seat])[position]
            assert f": {card} " in scene.text
            drawn.append((scene.out[-1], card))
    assert drawn == shown
    assert scene.layout.sets == session.state.sets


def test_the_endings(seeking_run, writing_run, challenge_run):
    told = {ending(record, NAMES).split(" in turn")[0][2:] for record in seeking_run.records()}
    assert told == {"wins with Levi", "wins with three sets"}
    forfeit = writing_run.record(int(writing_run.faults["game"][0]))
    assert ending(forfeit, NAMES).startswith("A forfeits (error): ValueError")
    best = max(challenge_run.records(), key=lambda record: record.scores)
    assert ending(best, NAMES[:2]) == "A and B score 36 points as a team: Incredible Mind Meld"


def test_showings_account_for_every_answer_and_point(writing_run):
    record = writing_run.record(0)
    steps = list(showings(record))
    assert steps[-1].scores == record.scores
    for step in steps:
        assert sorted(seat for group in step.groups for seat, _ in group.answers) == [0, 1, 2]
    assert sum(g.points * len(g.answers) for s in steps for g in s.groups) == sum(record.scores)
    assert [group.kind for group in steps[0].groups] == ["match", "alone"]
    assert '"bench" and "settle"' in steps[1].close_calls[0]
    assert [g.reason for g in steps[2].groups[1:]] == ['void: it repeats "sofa"', "left blank"]


def test_an_invisible_answer_is_shown_as_blank():
    session = Session.deal(find_game("three-of-a-kind"), "AB", 0, {"rounds": 1}, Matcher("lexical"))
    while not session.state.over:
        session.submit(
            session.state.seat, (*session.state.legal_actions(), Write(("\u200b", "ox", "cat")))[0]
        )
    assert [group.kind for group in next(showings(session.record())).groups] == ["blank"] * 2


@pytest.mark.parametrize(
    ("whole", "damaged"),
    [
        ('"reasons"', '"seasons"'),
        ('"winners": [1]', '"winners": [9]'),
        ('["P1"', "[1"),
        ('"chooser": 1', '"chooser": 7'),
        ('"points": [2, 2, 0]', '"points": [9, 2, 0]'),
        ('"a": "couch"', '"a": null'),
    ],
)
def test_a_saved_game_that_cannot_be_shown_is_refused(whole, damaged, samples, tmp_path):
    path = tmp_path / "game.json"
    path.write_text((samples / "saved-game-v1.json").read_text().replace(whole, damaged))
    with pytest.raises(InputError, match=r"game\.json: .*damaged"):
        load_game(path)
