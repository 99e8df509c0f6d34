import copy
import pickle
import random
import re
from collections import Counter

import numpy as np
import pytest

from ofakind import IllegalAction, InputError, ThreeByThree
from ofakind.games.three_by_three import (
    ACTIONS,
    PLAYERS,
    TRIBES,
    CardsAdded,
    GameOver,
    Missed,
    Phase,
    Propose,
    Proposed,
    Reveal,
    Vote,
    Voted,
    births,
    decode_actions,
    encode_actions,
    tribe,
)
from ofakind.games.three_by_three.tribes import DECK

low, high, flip = Reveal.lowest, Reveal.highest, Reveal.flip
YES, NO = Vote(True), Vote(False)


def table(*hands, matrix=(), **settings):
    """A game whose deck starts with these hands and matrix cards, and goes on from the top."""
    start = [card for hand in hands for card in hand] + list(matrix)
    rest = sorted((Counter(DECK) - Counter(start)).elements(), reverse=True)
    return ThreeByThree(len(hands), deck=start + rest, **settings)


def run(game, *actions):
    return [event for action in actions for event in game.apply(action)]


def positions(players, seed, steps=400, **settings):
    """A game at each step of lucky random play, which reaches sets, votes and an empty pile."""
    game, rng = ThreeByThree(players, seed, **settings), random.Random(seed)
    for _ in range(steps):
        yield game
        if game.over:
            return
        actions = list(game.legal_actions())
        if game.shown and rng.random() < 0.8:
            twins = [a for a in actions if game.copy().apply(a)[0].card == game.shown[0].card]
            actions = twins or actions
        elif YES in actions:
            actions += [YES] * 10
        elif Propose() in actions:
            actions += [Propose()] * 10 * (seed % 2)
        game.apply(rng.choice(actions))


def test_the_deal():
    game = ThreeByThree(players=4, seed=0)
    assert game.hands == tuple(tuple(sorted(game.deck[i : i + 3])) for i in (0, 3, 6, 9))
    assert (game.matrix, game.pile) == (game.deck[12:21], game.deck[21:])
    assert game.seat == 0
    assert len(game.legal_actions()) == 8 + 9 + 1
    assert ThreeByThree(4, np.int64(0)).deck == game.deck
    assert len({ThreeByThree(4, seed).deck for seed in (-1, 0, 1, 2**80, None)}) == 5


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"players": 1}, "2 to 6"),
        ({"players": 7}, "2 to 6"),
        ({"players": "4"}, "2 to 6"),
        ({"players": 4.0}, "2 to 6"),
        ({"seed": "abc"}, "seed"),
        ({"turn_limit": 0}, "turn limit"),
        ({"referee": "no"}, "referee"),
        ({"deck": DECK[1:]}, "38 cards"),
        ({"deck": (2, *DECK[1:])}, "2 of them of tribe 1"),
        ({"deck": (14, *DECK[1:])}, "not 14"),
        ({"deck": "abc"}, "tribe numbers"),
        ({"deck": DECK, "seed": 1}, "not both"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(InputError, match=message):
        ThreeByThree(**settings)


def test_asking_again_shows_the_next_card_in():
    game = table([1, 2, 3], [4, 9, 9])
    assert [event.card for event in run(game, high(1), high(1))] == [9, 9]
    assert run(game, high(1))[0].card == 4
    assert run(game, high(1))[0].card == 9, "the cards went back"


def test_a_whole_hand_can_be_a_set_and_is_refilled_in_order():
    game = table([1, 2, 3], [5, 5, 5], matrix=[4, 4, 6, 6, 8, 8, 9, 9, 13])
    run(game, low(1), high(1), low(1))
    assert game.sets == ((5,), ())
    assert game.hands[1] == (12, 13, 13)
    assert game.seat == 1


def test_a_turn_ends_at_the_first_mismatch():
    game = table([1, 2, 3], [4, 5, 6])
    assert run(game, low(0), low(1))[-1] == Missed(0)
    assert (game.seat, game.turn, game.shown) == (1, 1, ())


def test_levi_wins_alone():
    game = table([7, 7, 7], [1, 2, 3])
    assert run(game, low(0), low(0), low(0))[-1] == GameOver(0)
    assert (game.over, game.winners, game.scores) == (True, (0,), (1, 0))
    assert game.legal_actions() == game.view().legal_actions() == ()


def test_the_third_set_wins_even_on_the_last_turn():
    game = table([1, 2, 3], [4, 5, 6], matrix=[8, 8, 8, 9, 9, 9, 10, 10, 10], turn_limit=5)
    miss = [low(0), low(1)]
    run(game, *map(flip, (0, 1, 2)), *miss, *map(flip, (3, 4, 5)), *miss)
    assert not game.over
    run(game, *map(flip, (6, 7, 8)))
    assert game.winners == (0,)


def test_the_turn_limit_leaves_no_winner():
    game = table([1, 2, 3], [4, 5, 6], turn_limit=2)
    assert run(game, *[low(0), low(1)] * 2)[-1] == GameOver(None)
    assert (game.over, game.winners, game.phase) == (True, (), Phase.OVER)


def test_a_vote_that_passes_adds_three_cards_and_the_turn_goes_on():
    game = ThreeByThree(3, 0)
    events = run(game, Propose(), YES, YES)
    assert events == [Proposed(0), Voted(1, True), Voted(2, True), CardsAdded((9, 10, 11))]
    assert (game.seat, game.turn) == (0, 0)
    run(game, Propose(), YES, YES)
    assert len(game.matrix) == 15


def test_one_refusal_fails_the_vote_until_the_next_turn():
    game = table([1, 2, 3], [4, 5, 6], [7, 8, 9])
    run(game, Propose(), NO)
    assert (game.seat, game.phase) == (2, Phase.VOTE)
    run(game, YES)
    assert (game.seat, len(game.matrix)) == (0, 9)
    assert Propose() not in game.legal_actions()
    run(game, low(0), low(1))
    assert Propose() in game.legal_actions()


def test_with_an_empty_pile_hands_shrink_and_holes_stay():
    game = table([1, 1, 2], [3, 4, 5], matrix=[1, 2, 2])
    run(game, *[Propose(), YES] * 8, low(0), low(0), flip(0))
    assert (game.pile, game.hands[0], game.matrix[0], len(game.matrix)) == ((), (2,), None, 33)
    run(game, high(0))
    assert not {low(0), high(0), flip(0), Propose()} & set(game.legal_actions())
    run(game, flip(1), flip(2))
    assert game.view().hand_sizes == (0, 3)


def test_a_buried_card_cannot_be_reached():
    singles = [2, 3, 4, 8, 9, 10, 11]
    assert table([1, 5, 6], [1, 2, 3], matrix=[5, 5, *singles]).reachable_sets() == ()
    assert table([5, 5, 6], [1, 2, 13], matrix=[5, 6, *singles]).reachable_sets() == (5,)


@pytest.mark.parametrize("players", PLAYERS)
def test_the_referee_keeps_a_set_in_reach(players):
    for seed in range(10):
        for game in positions(players, seed, referee=True):
            assert game.over or game.reachable_sets()


@pytest.mark.parametrize(
    ("before", "action", "message"),
    [
        ([], flip(9), "holds no card"),
        ([], low(2), "holds no card"),
        ([], YES, "no proposal"),
        ([], None, "not an action"),
        ([], 3, "not an action"),
        ([flip(0)], flip(0), "already out"),
        ([flip(0)], Propose(), "before the turn's first reveal"),
        ([Propose()], flip(0), "must vote"),
        ([Propose()], Propose(), "must vote"),
        ([Propose(), NO], Propose(), "already failed"),
        ([Propose(), YES] * 8, Propose(), "pile is empty"),
        ([low(0)] * 3, low(1), "over"),
    ],
)
def test_an_illegal_action_says_why_and_changes_nothing(before, action, message):
    game = table([7, 7, 7], [1, 2, 3])
    run(game, *before)
    state = copy.deepcopy(vars(game))
    with pytest.raises(IllegalAction, match=message):
        game.apply(action)
    assert vars(game) == state


@pytest.mark.parametrize(
    "make",
    [
        lambda: flip(-1),
        lambda: flip(1.0),
        lambda: low(6),
        lambda: low(True),
        Reveal,
        lambda: Reveal(0, "middle"),
        lambda: Vote("no"),
    ],
)
def test_nonsense_is_not_an_action(make):
    with pytest.raises(IllegalAction):
        make()


@pytest.mark.parametrize("players", PLAYERS)
def test_cards_are_conserved_and_legal_means_accepted(players):
    emptied = False
    for seed in range(8):
        for game in positions(players, seed):
            cards = [*game.pile, *filter(None, game.matrix), *sum(game.hands + game.sets * 3, ())]
            assert tuple(sorted(cards)) == DECK
            assert all(list(hand) == sorted(hand) for hand in game.hands)
            assert game.view().legal_actions() == game.legal_actions()
            for action in set(ACTIONS) - set(game.legal_actions()):
                with pytest.raises(IllegalAction):
                    game.apply(action)
            emptied |= not game.pile and min(map(len, game.hands)) < 3
    assert emptied


@pytest.mark.parametrize("players", PLAYERS)
def test_changing_hidden_cards_never_changes_a_view(players):
    rng = random.Random(players)
    for game in positions(players, seed=1, steps=150):
        seat = rng.randrange(players)
        in_sight = game.view(seat).in_sight()

        def changed(at, cards, in_sight=in_sight):
            return tuple(
                card and in_sight.get((at, i), rng.choice(TRIBES)) for i, card in enumerate(cards)
            )

        twin = game.copy()
        twin.hands = tuple(changed(at, hand) for at, hand in enumerate(game.hands))
        twin.matrix, twin.pile = changed(None, game.matrix), changed("pile", game.pile)
        twin.deck = DECK
        twin._table_changed()
        twin._reach, twin._can_propose = game._reach, game._can_propose
        assert twin.view(seat) == game.view(seat)
        assert twin.view(seat)._repr_html_() == game.view(seat)._repr_html_()
        assert str(twin) == str(game)


def test_a_view_is_immutable_and_holds_no_history():
    game = table([1, 2, 3], [4, 5, 6])
    view = game.view()
    with pytest.raises(AttributeError):
        view.hand = ()
    before = hash(view)
    run(game, low(1), high(1))
    assert hash(view) == before
    assert game.view(0)._replace(turn=0, on_turn=0, acting=0) == view
    with pytest.raises(InputError, match="no seat -1"):
        game.view(-1)


def test_a_view_names_the_place_that_a_reveal_shows():
    for game in positions(3, seed=2):
        if game.phase is Phase.REVEAL:
            view = game.view()
            for reveal in view.reveals:
                assert game.copy().apply(reveal)[0].place == view.place(reveal)


def test_a_game_draws_every_card_and_a_view_only_those_in_sight():
    game = table([1, 2, 3], [4, 5, 6])
    game.apply(high(1))
    faces = re.compile(r">(\d+)</b>")
    assert len(faces.findall(game._repr_html_())) == 15
    assert faces.findall(game.view()._repr_html_()) == ["1", "2", "3", "6"]


def test_games_and_actions_survive_storage():
    assert decode_actions(encode_actions(ACTIONS)) == ACTIONS
    with pytest.raises(InputError, match="'!'"):
        decode_actions("ab!")
    game = ThreeByThree(3, 0)
    game.apply(flip(0))
    assert pickle.loads(pickle.dumps(game)).apply(low(1)) == game.apply(low(1))


def test_the_information_cards():
    tribes = [tribe(card) for card in TRIBES]
    assert sum(t.first_census or 0 for t in tribes) == 603_550
    assert sum(t.second_census or 0 for t in tribes) == 601_730
    assert [t.name for t in tribes if t.camp == "east"] == ["Judah", "Issachar", "Zebulun"]
    assert tribe(7).name == "Levi"
    assert {birth.name for birth in births()} == {t.name for t in tribes} | {"Joseph"}
    assert Counter(birth.mother for birth in births())["Leah"] == 6
    with pytest.raises(InputError, match="1 to 13"):
        tribe(0)
