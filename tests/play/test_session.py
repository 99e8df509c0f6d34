import copy
import json
import pickle
from types import SimpleNamespace

import pytest

from ofakind import IllegalAction, InputError, Matcher, ThreeOfAKind, Verdict
from ofakind.bots.seekers import MemorySeeker
from ofakind.bots.writers import CrowdWriter, RandomWriter, play
from ofakind.explore.replay import showings
from ofakind.games.three_by_three.definition import THREE_BY_THREE
from ofakind.games.three_of_a_kind import Choose, Phase, Write
from ofakind.games.three_of_a_kind.definition import THREE_OF_A_KIND
from ofakind.play.rules import complete_rules
from ofakind.play.session import Session

CARDS = [("sofa", "b", "c"), ("settle", "e", "f"), ("lamp", "h", "i")]


class Doubter:
    """A matcher that counts its questions, and is unsure of one pair."""

    def __init__(self):
        self.asked = 0

    def judge(self, a, b):
        self.asked += 1
        return 0.4 if {a, b} == {"sofa", "settle"} else float(a == b)


def writing(doubter=None, **options):
    matcher = Matcher(doubter or Doubter())
    session = Session.deal(THREE_OF_A_KIND, "ABC", 0, {"rounds": 1}, matcher, **options)
    while session.state.phase is not Phase.WRITE:
        (seat,) = session.awaited
        session.submit(seat, Choose(session.view(seat).cards[0]))
    return session


def hand_in(session, seats=(2, 0, 1)):
    for seat in seats:
        session.submit(seat, Write(CARDS[seat]))


def finish(session):
    while session.awaited:
        session.submit(session.state.seat, session.state.legal_actions()[0])
    return session.record()


def test_all_write_at_once_and_the_order_leaves_no_trace():
    session = writing()
    before = session.view(1)
    assert session.awaited == (0, 1, 2)
    hand_in(session, (2, 0))
    assert session.awaited == (1,) and session.view(1) == before
    hand_in(session, (1,))
    hand_in(in_order := writing(), (0, 1, 2))
    assert finish(session) == finish(in_order)


@pytest.mark.parametrize(
    ("seat", "action"),
    [(2, Write(CARDS[0])), (3, Write(CARDS[0])), (1, Write(("a",))), (1, Choose("Pets"))],
)
def test_an_illegal_action_changes_nothing(seat, action):
    hand_in(session := writing(), (2,))
    with pytest.raises(IllegalAction):
        session.submit(seat, action)
    assert session.awaited == (0, 1)


def test_a_hearing_waits_for_the_matcher_and_then_for_a_ruling():
    hand_in(session := writing(doubter := Doubter(), waits=True))
    assert (session.awaited, doubter.asked, session.hearing.close_calls) == ((), 0, [])
    session.hearing.compare()
    (call,) = session.hearing.close_calls
    assert {call.a, call.b} == {"sofa", "settle"} and session.state.phase is Phase.WRITE
    session.hearing.rule(call.a, call.b, True, "the table")
    session.settle()
    record = finish(session)
    assert record.rounds[0]["comparisons"][0]["groups"] == [[0, 1], [2]]
    assert record.replay().scores == session.state.scores


def test_a_hearings_result_is_plain_data_that_needs_no_matcher():
    hand_in(first := writing(waits=True))
    hand_in(again := writing(doubter := Doubter(), waits=True))
    again.hearing.heard = json.loads(json.dumps(first.hearing.compare()))
    first.settle(), again.settle()
    assert finish(again) == finish(first) and doubter.asked == 0
    with pytest.raises(IllegalAction, match="no answers"):
        again.settle()


def test_a_skipped_close_call_is_not_asked_again_and_the_best_guess_stands():
    hand_in(session := writing(waits=True))
    session.hearing.compare()
    session.hearing.rule("sofa", "settle", None)
    assert session.hearing.close_calls == []
    session.settle()
    assert finish(session).rounds[0]["comparisons"][0]["groups"] == [[0], [1], [2]]


@pytest.mark.parametrize(("rival", "asked"), [("c", [("b", "c")]), ("z", [])])
def test_only_a_likely_repeat_that_would_cost_points_is_a_close_call(rival, asked):
    def unsure(a, b):
        return Verdict(a.text == "b", False, 0.5, "doubt", "") if b.text in ("c", "f") else None

    session = writing(waits=True)
    session._matcher = Matcher(Doubter(), rules=[unsure])
    for seat, card in enumerate(["abc", "def", f"gh{rival}"]):
        session.submit(seat, Write(tuple(card)))
    session.hearing.compare()
    assert [(c.a, c.b) for c in session.hearing.close_calls if not c.adjective] == asked
    assert session.hearing.close_calls_within(2) == []


def test_bots_stop_for_a_person_and_one_that_takes_over_knows_what_it_missed():
    session = Session.deal(THREE_BY_THREE, "AB", 3)
    session.seat_bot(0, early := MemorySeeker(), 0)
    session.run_bots()
    assert session.awaited == (1,)
    session.seat_bot(1, late := MemorySeeker(), 1)
    assert late.memory.cards == early.memory.cards != {}
    session.run_bots()
    assert session.awaited == () and session.record().replay().winners == session.state.winners


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda s: pickle.loads(pickle.dumps(s))])
def test_a_copy_plays_on_separately(duplicate):
    session = Session.deal(THREE_BY_THREE, "AB", 3)
    twin = duplicate(session)
    twin.submit(0, twin.state.legal_actions()[0])
    assert (session.actions, session.events, session.state.shown) == ([], [], ())
    assert len(twin.record().actions) == 1


def test_writers_play_a_game_as_seekers_do():
    def game(seed):
        writers = [CrowdWriter(), CrowdWriter(), RandomWriter()]
        return play(ThreeOfAKind(3, Matcher(Doubter()), seed=1), writers, seed)

    assert game(0).over and game(0).history == game(0).history != game(1).history
    with pytest.raises(InputError, match="has begun"):
        play(game(0), [CrowdWriter() for _ in range(3)])
    with pytest.raises(InputError, match="takes a writer"):
        play(ThreeOfAKind(2, None), [CrowdWriter(), MemorySeeker()])


class Shrugging(Matcher):
    """Takes "idk" for no answer, whatever the shipped matcher does."""

    def group(self, answers, category, adjective):
        found = super().group(answers, category, adjective)
        blanks = tuple(at for at, answer in enumerate(answers) if answer == "idk")
        return SimpleNamespace(**vars(found) | {"blanks": blanks})


def test_a_non_answer_is_blank_in_the_game_its_record_and_its_replay():
    session = writing()
    session._matcher = Shrugging(Doubter())
    for seat, answer in enumerate(["idk", "idk", "lamp"]):
        session.submit(seat, Write((answer, *CARDS[seat][1:])))
    record = finish(session)
    first = record.replay().history[0].comparisons[0]
    assert (first.blank, first.groups, first.points) == ((0, 1), ((2,),), (0, 0, 1))
    shown = [(group.kind, group.answers) for group in next(showings(record)).groups]
    assert shown[1:] == [("blank", ((0, "idk"),)), ("blank", ((1, "idk"),))]


def test_fixed_prompts_are_played_in_order_whatever_the_seed(saved):
    rows = "category,adjective\nPets,Cutest\n,Oldest\npets,Loudest\nCars,Best\n,Worst\n,Reddest\n"
    rules = complete_rules(THREE_OF_A_KIND, 3, {"prompts": saved(rows)})
    for seed in (0, 1):
        game = ThreeOfAKind(3, Matcher(Doubter()), seed=seed, **rules)
        history = play(game, [RandomWriter() for _ in range(3)]).history
        assert [(r.category, r.comparisons[2].adjective) for r in history] == [
            ("Pets", "Loudest"),
            ("Cars", "Reddest"),
        ]
    with pytest.raises(InputError, match="'Cars' has 2 in a row"):
        complete_rules(THREE_OF_A_KIND, 3, {"prompts": saved(rows.removesuffix(",Reddest\n"))})
    with pytest.raises(InputError, match="a category and 3 adjectives"):
        ThreeOfAKind(3, None, prompts=[("Pets", "Cutest")])
