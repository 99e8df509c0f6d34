"""A class, and a table where people come and go."""

import pytest

from ofakind.errors import InputError
from ofakind.games.three_of_a_kind import Phase, ThreeOfAKind, Write
from ofakind.games.three_of_a_kind.definition import THREE_OF_A_KIND
from ofakind.games.three_of_a_kind.open_table import OpenTable


def turns(game):
    """Each round's dealer, choosers and cards, in a game where nobody writes anything."""
    while not game.over:
        if game.phase is Phase.WRITE and game.seat == 0:
            yield game.dealer, game.choosers, game.view().adjectives
        game.apply(Write(("",) * 3) if game.phase is Phase.WRITE else game.legal_actions()[0])


@pytest.mark.parametrize("players", [2, 3, 8])
def test_with_everyone_seated_it_is_the_same_game(players):
    opened = THREE_OF_A_KIND.new(players, 5, {"seated": [list(range(players))]})
    assert list(turns(opened)) == list(turns(THREE_OF_A_KIND.new(players, 5, {})))


def test_the_deal_passes_over_those_who_are_absent():
    game = THREE_OF_A_KIND.new(60, 0, {"rounds": 3, "seated": [[0, 1, 2], [0, 2, 59]]})
    assert [turn[:2] for turn in turns(game)] == [(0, (1, 2, 0)), (2, (59, 0, 2)), (59, (0, 2, 59))]


def test_the_limits():
    with pytest.raises(InputError, match="2 to 8"):
        ThreeOfAKind(9, None)
    with pytest.raises(InputError, match="2 to 60"):
        OpenTable(61, None, seated=[[0]])
    with pytest.raises(InputError, match="seats some"):
        OpenTable(3, None, seated=[[3]])
