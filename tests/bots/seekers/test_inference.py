import random
from collections import Counter, defaultdict
from itertools import combinations, pairwise, permutations

import numpy as np
import pytest

from ofakind import InputError, ThreeByThree
from ofakind.bots.seekers import Beliefs, MemorySeeker
from ofakind.bots.seekers.tells import Tells
from ofakind.games.three_by_three import PLAYERS, Propose, Reveal, Vote
from ofakind.games.three_by_three.tribes import DECK

low, high, flip = Reveal.lowest, Reveal.highest, Reveal.flip


def dealt(start):
    return ThreeByThree(2, deck=start + list((Counter(DECK) - Counter(start)).elements()))


def watch(game, actions, kind=Beliefs):
    beliefs = kind(game.players)
    for action in actions:
        for event in game.apply(action):
            beliefs.observe(event)
    return beliefs


def faces(game):
    rows = [(f"seat {seat}", hand) for seat, hand in enumerate(game.hands)]
    rows.append(("matrix", game.matrix))
    return {(at, i): card for at, cards in rows for i, card in enumerate(cards) if card}


def small_position(players, seed):
    """A game in which few cards are still hidden from seat 0, and the actions that led to it.

    A set that comes partly from seat 1 is taken first. Then the whole pile joins the matrix, and
    its slots are shown (but for two at small tables), as are the other hands' ends.
    """
    rng = random.Random(seed)
    while True:
        game = ThreeByThree(players, rng.getrandbits(32))
        tribe = game.hands[1][0]
        if tribe != 7 and game.matrix.count(tribe) == 2:
            break
    actions = []

    def play(*more):
        for action in more:
            game.apply(action)
            actions.append(action)

    def peek(reveal):
        turn = game.turn
        play(reveal)
        while game.turn == turn:  # miss on purpose, with a card that seat 0 knows
            play(next(r for r in (low(0), high(0), *shown) if is_miss(r)))

    def is_miss(reveal):
        legal = reveal in game.legal_actions()
        return legal and game.copy().apply(reveal)[0].card != game.shown[0].card

    shown = [flip(slot) for slot in range(9)]
    peek(high(1))
    play(low(1), *(flip(slot) for slot, card in enumerate(game.matrix) if card == tribe))
    while game.pile:
        play(Propose(), *[Vote(True)] * (players - 1))
    for slot in range(len(game.matrix) - (2 if players < 4 else 0)):
        peek(flip(slot))
    for seat in range(2, players):
        peek(low(seat))
        peek(high(seat))
    return game, actions


def enumerate_deals(game, actions):
    """Counts of each card at each place, over every deck that plays out alike for seat 0.

    The only cards whose origin is open are those dealt to other hands, the one that seat 1 drew,
    and the unseen slots. Hands are sorted, so each is listed once, weighted by its orderings.
    """
    players, deck = game.players, game.deck
    groups = [range(3 * seat, 3 * seat + 3) for seat in range(1, players)]
    groups += [[index] for index in (3 * players + 9, 37, 38)[: 3 if players < 4 else 1]]
    truth = story(deck, players, actions)[0]
    # Decks whose hands have the wrong ends are dropped early, only to save time.
    ends = {seat: game.hands[seat][::2] for seat in range(2, players)}
    exact = defaultdict(Counter)

    def fill(twin, left, rest, weight):
        if not rest:
            seen, other = story(twin, players, actions)
            for place, card in faces(other).items() if seen == truth else ():
                exact[place][card] += weight
            return
        group = rest[0]
        for cards in set(combinations(sorted(left.elements()), len(group))):
            if len(group) == 1 or cards[::2] == ends.get(group[0] // 3, cards[::2]):
                twin[group[0] : group[-1] + 1] = cards
                fill(twin, left - Counter(cards), rest[1:], weight * len(set(permutations(cards))))

    fill(list(deck), Counter(deck[index] for group in groups for index in group), groups, 1)
    return exact


def story(deck, players, actions):
    """All that seat 0 sees when the actions are played on this deck, and the game."""
    game = ThreeByThree(players, deck=deck)
    seen = [game.hands[0]]
    for action in actions:
        if action not in game.legal_actions():
            break
        seen += [game.apply(action), game.hands[0]]
    return seen, game


@pytest.mark.parametrize(
    ("players", "seed"), [(2, 0), (2, 1), (2, 2), (3, 0), (3, 1), (4, 0), (4, 1), (5, 0)]
)
def test_probabilities_match_exact_enumeration(players, seed):
    game, actions = small_position(players, seed)
    exact = enumerate_deals(game, actions)
    beliefs = watch(ThreeByThree(players, deck=game.deck), actions)
    table = beliefs.probabilities(game.view(0), 40_000)
    assert set(table.index) == set(exact)
    assert sum(len(cards) > 1 for cards in exact.values()) >= 2
    for place, cards in exact.items():
        expected = [cards[card] / cards.total() for card in table.columns]
        assert table.loc[place].tolist() == pytest.approx(expected, abs=0.012)
        assert [p > 0 for p in table.loc[place]] == [p > 0 for p in expected]


def test_a_fresh_deal_has_the_odds_of_a_shuffle():
    game = ThreeByThree(3, deck=DECK)
    table = Beliefs(3).probabilities(game.view(0), 40_000)
    hands = list(combinations(DECK[3:], 3))
    for position in range(3):
        counts = Counter(hand[position] for hand in hands)
        expected = [counts[card] / len(hands) for card in table.columns]
        assert table.loc["seat 2", position].tolist() == pytest.approx(expected, abs=0.012)
    assert table.loc["matrix", 4].tolist() == pytest.approx([0] + [1 / 12] * 12, abs=0.012)


class Onlooker(MemorySeeker):
    """Never looks at its own hand, so that its choices give nothing away."""

    def reset(self):
        super().reset()
        self.memory.recall = lambda view: self.memory.cards


def test_probabilities_are_calibrated_over_many_games():
    said, happened = [], []
    for seed in range(150):
        players = PLAYERS[seed % len(PLAYERS)]
        game, beliefs = ThreeByThree(players, seed), Beliefs(players)
        seekers = [Onlooker() for _ in range(players)]
        for seat, seeker in enumerate(seekers):
            seeker.start(seat, players, seed + seat)
        step = 0
        while not game.over:
            if (step := step + 1) % 9 == 0:
                table, truth = beliefs.probabilities(game.view(), 1000, seed), faces(game)
                said.append(table.to_numpy().ravel())
                happened.append(
                    np.equal.outer([truth[p] for p in table.index], table.columns.array)
                )
            for event in game.apply(seekers[game.seat].act(game.view())):
                for watcher in (beliefs, *seekers):
                    watcher.observe(event)
    said, happened = np.concatenate(said), np.concatenate(happened).ravel()
    assert happened[said == 1].mean() > 0.999
    assert happened[said == 0].mean() < 0.001
    for bottom, top in pairwise([0, 0.05, 0.1, 0.2, 0.4, 0.7, 1]):
        band = (said > bottom) & (said < top)
        assert band.sum() > 200
        assert happened[band].mean() == pytest.approx(said[band].mean(), rel=0.08)


def test_it_knows_what_a_hand_held_before_a_draw():
    game = dealt([1, 2, 3, 4, 9, 11, 4, 4])
    beliefs = watch(game, [high(1), low(0), low(1), flip(0), flip(1)])
    hand = beliefs.probabilities(game.view(0)).loc["seat 1"]
    assert 0.5 < hand.loc[2, 11] < 1
    assert hand[11].sum() >= 1
    assert hand.loc[0, 12] == hand[4].sum() == 0


def chance_of_naphtali(kind, actions):
    """That seat 1 holds the third Naphtali, after the other two were shown in the matrix."""
    game = dealt([1, 2, 3, 4, 5, 13, 13, 13, 8, 9])
    beliefs = watch(game, [flip(0), flip(1), flip(2), *actions], kind)
    return beliefs.probabilities(game.view(0)).loc["seat 1", 2][13]


def test_a_player_who_misses_is_unlikely_to_hold_the_rest_of_a_set():
    miss = [flip(2), flip(3)]
    assert chance_of_naphtali(Beliefs, miss) == pytest.approx(3 / 32, abs=0.01)
    assert chance_of_naphtali(Tells, []) == pytest.approx(3 / 33, abs=0.01)
    assert 0 < chance_of_naphtali(Tells, miss) < 0.005


def test_a_careless_player_cannot_make_the_truth_impossible():
    misses = [flip(2), flip(3)] * 600
    assert chance_of_naphtali(Tells, [*misses, high(1)]) == 1


def test_a_view_of_another_game_is_refused():
    game = ThreeByThree(4, 0)
    game.apply(flip(0))
    with pytest.raises(InputError, match="observe every event"):
        Beliefs(4).probabilities(game.view())
    with pytest.raises(InputError, match="observe every event"):
        Beliefs(3).probabilities(ThreeByThree(4, 0).view())
