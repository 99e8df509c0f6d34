import json

import pytest

from ofakind.cli.main import main


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("tournment", "Did you mean 'tournament'?"),
        ("help tournment", "Did you mean 'tournament'?"),
        ("--json bots", "name a command before --json"),
        ("tournament", "required: GAME. See `ofakind tournament --help`"),
        ("tournament three-by-three --sead=1", "no option --sead. Did you mean --seed?"),
        ("tournament three-by-three --bots memory random", "write a list as a,b,c"),
        ("tournament runs/absent", "folder of results named 'runs/absent'"),
        ("deal --players Ann, Bo, Cy", "'Bo, Cy' was not expected"),
        ("deal --rounds six", "--rounds: invalid int value: 'six'"),
        ("deal force", "Did you mean --force?"),
        ("rulings list --colour", "no option --colour. See `ofakind rulings list --help`"),
    ],
)
def test_a_slip_gets_one_line_of_advice(capsys, typed, advice):
    assert main(typed.split()) == 2
    printed = capsys.readouterr()
    (line,) = printed.err.splitlines()
    assert advice in line and not printed.out


@pytest.mark.parametrize(
    ("typed", "usage"), [("", "[-h]"), ("help", "[-h]"), ("help deal", "deal")]
)
def test_help_is_given_however_it_is_asked_for(capsys, typed, usage):
    with pytest.raises(SystemExit) as stop:
        main(typed.split())
    assert stop.value.code == 0
    assert capsys.readouterr().out.startswith(f"usage: ofakind {usage}")


def test_an_option_may_stand_among_the_arguments(capsys):
    assert main(["match", "mice", "--matcher", "lexical", "mouse", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["a"], found["b"], found["match"]) == ("mice", "mouse", True)
    assert main(["bots", "check", "--game", "three-by-three", "absent"]) == 2
    assert "no bot named 'absent'" in capsys.readouterr().err
