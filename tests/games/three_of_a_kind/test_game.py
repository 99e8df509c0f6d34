import copy
import random
from pathlib import Path

import numpy as np
import pytest

from ofakind import IllegalAction, InputError, ThreeOfAKind
from ofakind.games.three_of_a_kind import (
    CardChosen,
    Choose,
    Phase,
    RankStyle,
    Round,
    Write,
    default_adjectives,
    default_categories,
)


def own_answers(view):
    return tuple(f"{view.seat}.{space}" for space in range(3))


def same_answers(view):
    return "a", "b", "c"


def steps(game, write=own_answers):
    """Plays the first legal choice throughout, and yields each view before its action."""
    while not game.over:
        view = game.view()
        yield view
        game.apply(Write(write(view)) if view.phase is Phase.WRITE else game.legal_actions()[0])


def until(game, phase, write=own_answers):
    return next(view for view in steps(game, write) if view.phase is phase)


def finished(game, write=own_answers):
    list(steps(game, write))
    return game


@pytest.mark.parametrize(
    ("players", "first_round", "second_round"),
    [
        (2, [0, 1, 0, 1], [1, 0, 1, 0]),
        (3, [0, 1, 2, 0], [1, 2, 0, 1]),
        (4, [0, 1, 2, 3], [1, 2, 3, 0]),
        (8, [0, 1, 2, 3], [1, 2, 3, 4]),
    ],
)
def test_who_chooses_the_category_and_each_adjective(referee, players, first_round, second_round):
    game = ThreeOfAKind(players, referee, seed=0)
    choices = [view for view in steps(game) if view.cards]
    assert [view.seat for view in choices[:8]] == first_round + second_round
    assert [view.phase for view in choices] == [Phase.CATEGORY, *[Phase.ADJECTIVE] * 3] * 6
    assert [played.dealer for played in game.history] == [n % players for n in range(6)]


@pytest.mark.parametrize(("choosy", "cards"), [(False, 2), (True, 3)])
def test_each_choice_is_from_fresh_cards(referee, choosy, cards):
    hands = [v.cards for v in steps(ThreeOfAKind(4, referee, seed=0, choosy=choosy)) if v.cards]
    assert {len(hand) for hand in hands} == {cards}
    assert len({card for hand in hands for card in hand}) == 24 * cards


def test_a_round_move_by_move(referee):
    game = ThreeOfAKind(4, referee, seed=0)
    chosen = []
    for seat, phase in enumerate([Phase.CATEGORY, *[Phase.ADJECTIVE] * 3]):
        chosen.append(game.view().cards[1])
        assert game.apply(Choose(chosen[-1])) == (CardChosen(seat, phase, chosen[-1]),)
    assert [game.view(2).category, *game.view(2).adjectives] == chosen
    for card in ["adg", "aeh", "afi", "bfb"]:
        assert game.legal_actions() == ()
        assert game.apply(Write(tuple(card))) == ()
    assert (game.seat, game.view().style_candidates) == (1, ())
    game.apply(RankStyle((3, 2, 0)))
    game.apply(RankStyle((0, 1, 3)))
    view = game.view()
    assert (view.seat, view.adjective, view.style_candidates) == (3, chosen[3], (0, 1, 2))
    assert view.rivals == ((0, "g"), (1, "h"), (2, "i"))
    (played,) = game.apply(RankStyle((1, 0, 2), "it rhymes"))
    assert played == Round(1, 0, chosen[0], played.comparisons) == game.history[0]
    assert [c.points for c in played.comparisons] == [(3, 3, 3, 0), (0, 0, 2, 2), (0, 1, 0, 0)]
    assert (played.comparisons[2].void, played.comparisons[2].style_reason) == ({3}, "it rhymes")
    assert (game.scores, game.round, game.dealer, game.winners) == ((3, 4, 5, 2), 2, 1, ())


@pytest.mark.parametrize(("stylish", "scores"), [(False, (6, 6, 0, 0, 0)), (True, (6, 6, 2, 1, 0))])
def test_stylish_gives_a_point_beside_a_match(referee, stylish, scores):
    game = ThreeOfAKind(5, referee, seed=0, stylish=stylish, rounds=1)
    finished(game, lambda view: same_answers(view) if view.seat < 2 else own_answers(view))
    assert (game.scores, game.winners) == (scores, (0, 1))


def test_a_table_of_blanks_scores_nothing(referee):
    game = finished(ThreeOfAKind(3, referee, seed=0), lambda view: ("", " ", ""))
    assert (game.scores, game.winners, game.rating) == ((0, 0, 0), (0, 1, 2), None)


@pytest.mark.parametrize(
    ("write", "points", "rating"),
    [
        (same_answers, 54, "Perfect Game!!!"),
        (lambda view: ("a", "a", str(view.seat)), 18, "Amazing Teamwork"),
        (own_answers, 0, "Brains Not Linking Up Yet"),
    ],
)
def test_two_players_play_the_challenge(referee, write, points, rating):
    game = ThreeOfAKind(2, referee, seed=0)
    assert game.rating is None
    assert Phase.STYLE not in {view.phase for view in steps(game, write)}
    assert (game.scores, game.rating) == ((points, points), rating)
    assert finished(ThreeOfAKind(2, referee, rounds=5), write).rating is None


@pytest.mark.parametrize("players", range(2, 9))
def test_random_games_add_up_and_replay(referee, players):
    rng, actions = random.Random(players), []
    settings = {"seed": players, "stylish": players % 2, "choosy": players < 5}
    game = ThreeOfAKind(players, referee, **settings)
    while not game.over:
        answers = Write(tuple(rng.choices([*"abcdefghijkl", ""], k=3)))
        actions.append(rng.choice(game.legal_actions() or [answers]))
        game.apply(actions[-1])
    spaces = [space for played in game.history for space in played.comparisons]
    assert len(spaces) == 18
    assert game.scores == tuple(np.sum([space.points for space in spaces], axis=0))
    assert all((space.style is not None) == bool(space.style_candidates) for space in spaces)
    assert all(space.style != space.chooser for space in spaces)
    assert {game.scores[seat] for seat in game.winners} == {max(game.scores)}
    assert game.legal_actions() == ()
    twin = ThreeOfAKind(players, referee, **settings)
    for action in actions:
        twin.apply(action)
    assert twin.history == game.history


def test_a_view_hides_other_hands_and_unshared_answers(referee):
    game, twin = (ThreeOfAKind(4, referee, seed=0) for _ in range(2))
    for view, _ in zip(steps(game), steps(twin, same_answers), strict=True):
        if view.phase is Phase.STYLE:
            break
        assert all(game.view(seat) == twin.view(seat) for seat in range(4))
        assert not any(game.view(seat).cards for seat in range(4) if seat != view.seat)
    assert game.view() != twin.view()
    with pytest.raises(AttributeError):
        view.scores = ()
    with pytest.raises(InputError, match="no seat 4"):
        game.view(4)


def test_the_seed_fixes_the_deal(referee):
    def deal(seed):
        return [view.cards for view in steps(ThreeOfAKind(3, referee, seed=seed))]

    assert deal(1) == deal(np.int64(1)) != deal(2)


def test_small_decks_are_refilled_from_their_discards(referee):
    game = ThreeOfAKind(3, referee, seed=0, categories=list("ABC"), adjectives=list("stuvwxyz"))
    rounds = [[] for _ in range(6)]
    for view in steps(game):
        rounds[view.round - 1] += view.cards
    assert all(len(set(cards)) == len(cards) == 8 for cards in rounds)
    assert set(rounds[0] + rounds[1]) == set("ABCstuvwxyz")


@pytest.mark.parametrize("deck", [default_categories(), default_adjectives()])
def test_a_shipped_deck_has_110_different_cards(deck):
    assert len({card.casefold() for card in deck}) == len(deck) == 110
    assert all(card and card == card.strip() for card in deck)


@pytest.mark.parametrize(
    ("phase", "action", "message"),
    [
        (Phase.CATEGORY, Choose("Nonsense"), "not 'Nonsense'"),
        (Phase.CATEGORY, Write(("a", "b", "c")), "category phase"),
        (Phase.ADJECTIVE, "Biggest", "adjective phase"),
        (Phase.WRITE, Write(("a", "b")), "exactly 3"),
        (Phase.WRITE, Write("abc"), "exactly 3"),
        (Phase.WRITE, Write(("a", "b", None)), "must be text"),
        (Phase.WRITE, Write(("a", "b", "c" * 301)), "limit is 300"),
        (Phase.STYLE, RankStyle((1, 0, 2)), r"seats \[0, 2\]"),
        (Phase.STYLE, RankStyle((0, 0)), "once"),
        (Phase.STYLE, RankStyle(0), "once"),
        (Phase.OVER, Choose("Pets"), "over"),
    ],
)
def test_an_illegal_action_says_why_and_changes_nothing(referee, phase, action, message):
    game = ThreeOfAKind(3, referee, seed=0)
    finished(game) if phase is Phase.OVER else until(game, phase)
    twin = copy.deepcopy(game)
    with pytest.raises(IllegalAction, match=message):
        game.apply(action)
    assert list(steps(game)) == list(steps(twin))
    assert game.history == twin.history


def test_a_referee_that_fails_loses_no_answers(referee, monkeypatch):
    def interrupted(*args, **kwargs):
        raise KeyboardInterrupt

    game, card = ThreeOfAKind(2, referee, seed=0), Write(("a", "b", "c"))
    until(game, Phase.WRITE)
    game.apply(card)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(referee, "group", interrupted)
        game.apply(card)
    game.apply(card)
    assert game.scores == (9, 9)


def test_a_game_without_a_referee_deals_but_cannot_score():
    with pytest.raises(InputError, match="without a referee"):
        finished(ThreeOfAKind(3, None))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"players": 1}, "2 to 8"),
        ({"players": 9}, "2 to 8"),
        ({"players": "4"}, "2 to 8"),
        ({"referee": 0}, "referee"),
        ({"seed": 0.5}, "seed"),
        ({"rounds": 0}, "rounds"),
        ({"stylish": "no"}, "stylish"),
        ({"categories": "deck.txt"}, "load_deck"),
        ({"categories": Path("deck.txt")}, "load_deck"),
        ({"categories": ["Pets", " "]}, "not blank"),
        ({"adjectives": list("abcdefgh"), "choosy": True}, "8 cards, and a round needs 9"),
    ],
)
def test_bad_settings_are_named(referee, settings, message):
    with pytest.raises(InputError, match=message):
        ThreeOfAKind(**{"players": 4, "referee": referee} | settings)
