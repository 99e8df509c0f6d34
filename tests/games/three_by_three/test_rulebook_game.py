"""The rulebook's worked game of four players, card for card. Its Player 1 is seat 0."""

from ofakind import ThreeByThree
from ofakind.games.three_by_three import (
    GameOver,
    Missed,
    Reveal,
    SetTaken,
    Shown,
    decode_actions,
    encode_actions,
)

low, high, flip = Reveal.lowest, Reveal.highest, Reveal.flip

HANDS = [1, 2, 7, 7, 10, 11, 2, 3, 8, 1, 8, 11]
MATRIX = [4, 13, 13, 2, 3, 5, 3, 1, 10]
# Three cards after each set: to the hands in seat order, and then to the matrix.
PILE = [4, 9, 8, 11, 12, 9, 10, 6, 5, 6, 5, 4, 12, 7, 6, 9, 12, 13]
DECK = HANDS + MATRIX + PILE

TURNS = [
    [(high(2), 8), (high(3), 11)],
    [(low(2), 2), (low(3), 1)],
    [(high(0), 7), (high(1), 11)],
    [(high(1), 11), (flip(0), 4)],
    [(high(1), 11), (high(3), 11), (flip(2), 13)],
    [(low(0), 1), (low(3), 1), (flip(1), 13)],
    [(flip(6), 3), (flip(8), 10)],
    [(low(1), 7), (high(0), 7), (flip(7), 1)],
    [(low(3), 1), (flip(7), 1), (low(0), 1)],
    [(low(0), 2), (low(3), 8)],
    [(flip(7), 8), (low(3), 8), (high(2), 8)],
    [(high(2), 11), (flip(7), 9)],
    [(high(2), 11), (high(3), 12)],
    [(flip(4), 3), (flip(6), 3), (flip(3), 2)],
    [(low(0), 2), (flip(3), 2), (low(2), 2)],
    [(low(2), 3), (flip(6), 3), (flip(4), 3)],
    [(low(2), 6), (flip(6), 4)],
    [(low(0), 4), (flip(6), 4), (flip(0), 4)],
    [(low(0), 7), (low(1), 7), (flip(0), 7)],
]
SETS = {9: 1, 11: 8, 15: 2, 16: 3, 18: 4, 19: 7}


def test_every_card_and_every_turn():
    game = ThreeByThree(4, deck=DECK)
    for number, turn in enumerate(TURNS, 1):
        seat = (number - 1) % 4
        for reveal, card in turn:
            assert (game.seat, game.turn) == (seat, number - 1)
            shown, *ending = game.apply(reveal)
            assert isinstance(shown, Shown)
            assert (shown.seat, shown.card) == (seat, card)
        if number in SETS:
            assert isinstance(ending[0], SetTaken)
            assert (ending[0].seat, ending[0].tribe) == (seat, SETS[number])
        else:
            assert ending == [Missed(seat)]
    assert ending[-1] == GameOver(2)
    assert game.over
    assert game.winners == (2,)
    assert game.sets == ((1,), (4,), (8, 2, 7), (3,))
    assert game.scores == (1, 1, 3, 1)


def test_its_stored_letters_still_mean_the_same_actions():
    letters = "fhegbddmdhoagnsucbtgtaagtgfftfhqspapeesqesasmacm"
    actions = tuple(reveal for turn in TURNS for reveal, _ in turn)
    assert decode_actions(letters) == actions
    assert encode_actions(actions) == letters
