"""The cut-down game that `search` plays out, against the real game and the real `belief`."""

import numpy as np
import pytest
from numba import njit

from ofakind import ThreeByThree
from ofakind.bots.seekers import BeliefSeeker, MemorySeeker, play
from ofakind.bots.seekers.compiled import planning, playouts, positions
from ofakind.bots.seekers.odds import RevealOdds
from ofakind.games.three_by_three import LEVI, PLAYERS, SetTaken
from ofakind.games.three_by_three import kernel as rules
from ofakind.games.three_by_three.tribes import DECK


@njit
def take(position, tribe):
    positions.end_turn(position[0], 0b111 << 3 * (tribe - 1))


@njit
def play_out(dealt, shrewd):
    """Play every position to its end. Returns the turns that each took."""
    turns = np.zeros(len(dealt))
    for game, position in enumerate(dealt):
        positions.reshuffle(position, game)
        while position.winner == rules.NOBODY and turns[game] < planning.TO_THE_END:
            playouts.play_out(position, shrewd, 1)
            turns[game] += 1
    return turns


def table_of(game):
    tables = np.zeros(1, rules.TABLE)
    table = tables[0]
    table["players"], table["on_turn"] = game.players, game.on_turn
    table["slots"], table["left"] = len(game.matrix), len(game.pile)
    for seat, hand in enumerate(game.hands):
        table["cards"][3 * seat :][: len(hand)] = hand
    table["cards"][rules.MATRIX :][: len(game.matrix)] = [card or 0 for card in game.matrix]
    table["pile"][: len(game.pile)] = game.pile[::-1]
    table["scores"][: game.players] = game.scores
    return tables


def fresh(players, games):
    tables = np.repeat(table_of(ThreeByThree(players, 0)), games)
    decks = np.random.default_rng(players).permuted(np.tile(DECK, (games, 1)), axis=1)
    hands = np.sort(decks[:, : 3 * players].reshape(games, players, 3))
    tables["cards"][:, : 3 * players] = hands.reshape(games, -1)
    tables["cards"][:, rules.MATRIX : rules.MATRIX + 9] = decks[:, 3 * players :][:, :9]
    tables["pile"][:, : 30 - 3 * players] = decks[:, 3 * players + 9 :]
    return positions.positions_of(tables)


def tribes(cards):
    return [card // 3 + 1 for card in range(len(DECK)) if cards >> card & 1]


@pytest.mark.parametrize("size", PLAYERS)
def test_a_position_follows_the_rules_when_a_set_is_taken(size):
    dry = 0
    for seed in range(40):
        game, seekers = ThreeByThree(size, seed), [MemorySeeker() for _ in range(size)]
        for seat, seeker in enumerate(seekers):
            seeker.start(seat, size, seed)
        while not game.over:
            before = game.copy()
            for event in game.apply(seekers[game.seat].act(game.view())):
                for seeker in seekers:
                    seeker.observe(event)
                if isinstance(event, SetTaken):
                    tables = table_of(before)
                    tables["seen"] = sum(1 << rules.place_number(place) for place in event.places)
                    after = positions.positions_of(tables)
                    take(after, event.tribe)
                    assert_same(after[0], game)
                    dry += not before.pile
    assert dry or size == 2  # two players seldom empty the pile


def assert_same(position, game):
    assert tuple(position["scores"][: game.players]) == game.scores
    assert position["winner"] == (game.winners[0] if game.winners else rules.NOBODY)
    if game.over:
        return
    hands = [tribes(hand) for hand in position["hands"][: game.players]]
    # Two hands that both draw may do so in the other order.
    assert list(map(len, hands)) == list(map(len, game.hands))
    assert sorted(np.concatenate(hands)) == sorted(np.concatenate(game.hands))
    assert (position["seat"], position["pile"]) == (game.seat, len(game.pile))
    assert position["down"] == sum(map(bool, game.matrix))
    assert tribes(position["lows"]) == sorted(hand[0] for hand in hands if hand)
    assert tribes(position["highs"]) == sorted(hand[-1] for hand in hands if hand)
    assert tribes(position["buried"]) == sorted(hand[1] for hand in hands if len(set(hand)) == 3)


@pytest.mark.parametrize("size", PLAYERS)
def test_playouts_end_and_the_shrewd_seat_is_no_worse_off(size):
    plain, shrewd = fresh(size, 20_000), fresh(size, 20_000)
    assert max(play_out(plain, rules.NOBODY).max(), play_out(shrewd, 1).max()) < 100
    gain = (shrewd["winner"] == 1).mean() - (plain["winner"] == 1).mean()
    assert gain > (0.025 if size <= 4 else 0)


@pytest.mark.parametrize("size", [2, 4])
def test_playouts_go_as_games_of_belief_seekers_do(size):
    dealt = fresh(size, 20_000)
    turns = play_out(dealt, rules.NOBODY)
    games = [
        play(ThreeByThree(size, seed), [BeliefSeeker(300) for _ in range(size)], seed)
        for seed in range(120)
    ]
    for real, played in [
        ([game.turn for game in games], turns),
        ([len(game.pile) for game in games], dealt["pile"]),
        ([sum(game.scores) for game in games], dealt["scores"].sum(axis=1)),
    ]:
        assert np.mean(real) == pytest.approx(played.mean(), abs=3 * played.std() / 120**0.5)


@pytest.mark.parametrize("size", PLAYERS)
def test_following_the_plan_takes_a_set_as_often_as_the_outlook_says(size):
    checked = []

    class Checker(BeliefSeeker):
        def reveal(self, view):
            if view.shown and view.shown[0].card != LEVI and not any(view.scores):
                tables = self.sample(view, 4000)
                odds = RevealOdds(view, tables)
                codes = np.array([reveal.code for reveal in odds.chances])
                dealt, plan = positions.positions_of(tables), odds.plan()
                wins = planning.wins_after_reveals(tables, dealt, (0, len(tables)), codes, plan, 0)
                # With no turns to play, a seat's share goes by its score alone.
                without, taken = 1 / size, 1.8 / (size + 0.8)
                found = (wins / len(tables) - without) / (taken - without)
                assert found == pytest.approx(list(odds.chances.values()), abs=0.015)
                checked.append(found.max())
            return super().reveal(view)

    for seed in range(5):
        play(ThreeByThree(size, seed, turn_limit=8), [Checker() for _ in range(size)], seed)
    assert sum(0.03 < chance < 0.9 for chance in checked) >= 2
