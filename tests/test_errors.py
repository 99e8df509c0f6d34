import pytest

from ofakind.errors import suggestion


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("MCTZ", "Did you mean 'MCTS'?"),
        ("RANDON", "Did you mean 'random'?"),
        ("x", "MCTS, random."),
    ],
)
def test_a_suggestion_does_not_depend_on_letter_case(typed, advice):
    assert suggestion(typed, ["random", "MCTS"]).endswith(advice)
