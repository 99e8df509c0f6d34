import pytest

from ofakind import check_bot


def test_good_bots_pass(seeker, writer):
    check_bot(seeker("Homebody[bias=0.2]"))
    check_bot(writer("Fixed"))


@pytest.mark.parametrize(
    ("bot", "failure"),
    [
        ("Faulty[how=illegal]", "not legal: in seat 0 of 2, illegal"),
        ("Faulty[how=dies]", "not legal: in seat 0 of 2, crash"),
        ("GlobalChance", "not reproducible"),
        ("SetOrder", "not reproducible"),
        ("Hoarder", "not stateless"),
    ],
)
def test_each_breach_is_named(seeker, bot, failure):
    with pytest.raises(AssertionError, match=failure):
        check_bot(seeker(bot))


def test_an_answer_must_be_text(writer):
    with pytest.raises(AssertionError, match="an answer must be text"):
        check_bot(writer("Careless"))
