"""What the writers have in common."""

import pytest

from ofakind.bots.registry import make_bot, split_names
from ofakind.bots.writers.ranker import deck
from ofakind.errors import InputError
from ofakind.games.three_of_a_kind import default_adjectives

INFORMED = ("embedding", "embedding[joint=false]", "focal", "crowd")


@pytest.mark.parametrize("players", [2, 3, 8])
@pytest.mark.parametrize("bot", INFORMED)
def test_a_writer_fills_its_card_with_three_different_answers(play, bot, players):
    game, _ = play([bot] + ["crowd"] * (players - 1), seed=players, stylish=True, choosy=True)
    for played in game.history:
        assert len({comparison.answers[0] for comparison in played.comparisons} - {""}) == 3


@pytest.mark.parametrize("bot", [*INFORMED, "random"])
def test_a_seed_fixes_the_game_whatever_was_played_before(play, bot):
    table = [bot, "crowd", "crowd"]
    first, other, again = (play(table, seed)[0].history for seed in (1, 2, 1))
    assert first == again != other


@pytest.mark.parametrize("bot", INFORMED)
def test_it_chooses_the_cards_with_most_agreement(seated, view, bot):
    writer = seated(bot)
    for order in (slice(None), slice(None, None, -1)):
        hand = view("Zoo Animals", cards=("Most Forgettable", "Tallest")[order])
        assert writer.choose_adjective(hand) == "Tallest"
        assert (
            writer.choose_category(view(cards=("Actors", "Farm Animals")[order])) == "Farm Animals"
        )


def test_a_categorys_agreement_is_its_mean_over_the_adjectives():
    each = [deck.forecast("Pets", adjective).agreement for adjective in default_adjectives()]
    assert deck.category_agreement("Pets") == pytest.approx(sum(each) / len(each))


@pytest.mark.parametrize("bot", ["embedding", "focal"])
def test_style_goes_to_the_best_fit_with_the_reason(seated, view, bot):
    rivals = (1, "a stapler"), (2, "Hippopotamus"), (3, "elefant"), (4, "elephnat")
    ranking = seated(bot).rank_style(view("Zoo Animals", adjective="Heaviest", rivals=rivals))
    assert ranking.seats[:2] == (4, 2)
    assert ranking.reason.startswith("the best fit to Heaviest") and "stapler 0%" in ranking.reason


@pytest.mark.parametrize("bot", ["embedding", "crowd"])
def test_a_tie_for_style_favours_no_seat(seated, view, bot):
    tie = view("Pets", adjective="Best", rivals=((1, "qqq"), (2, "zzz")))
    assert {seated(bot, seed).rank_style(tie).seats[0] for seed in range(20)} == {1, 2}


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        ("crowd[temperature=0]", "temperature must be 0.01 or more"),
        ("crowd[typos=2]", "typos must be a number from 0 to 1"),
        ("crowd[taste=none]", "taste must be a number from 0 to 100"),
        ("focal[consult=sometimes]", "consult cannot be 'sometimes'"),
        ("survey", "needs the parameter 'file'"),
        ("survey[file=a.csv,otherwise=crow]", "Did you mean 'crowd'"),
        ("llm[url=http://localhost:1/v1]", "name the endpoint's model too"),
        ("llm[key_variable=sk-123]", "the name of an environment variable"),
        ("llm[timeout=inf]", "timeout must be a number from"),
    ],
)
def test_a_bad_parameter_is_named(bot, cause):
    with pytest.raises(InputError, match=cause):
        make_bot(bot, "three-of-a-kind")


@pytest.mark.parametrize(
    "bots",
    [
        "llm[url=http://me:hunter2@localhost/v1,model=m]",
        "llm[url=http://localhost/v1?key=hunter2,model=m]",
        "llm[url=http://me:x,hunter2@localhost/v1,model=m]",
        "llm[url=http://me:hunter2(@localhost/v1]",
        "llm[url=http://me:hunter2@localhost/v1,modle=m]",
        "llm[url=http://me:hunter2@localhost/v1,rate=fast]",
        "crowd,llm[url=http://me:hunter2@localhost/v1",
        "llm[url=http://me:hunter2@localhost/v1]]]x[[",
        "llm[http://me:hunter2@localhost/v1?a=b]",
        "llm[key_variable=hunter2]",
        "llm[key=hunter2]",
    ],
)
def test_an_error_never_repeats_a_secret_that_was_typed_as_a_parameter(bots):
    with pytest.raises(InputError, match="llm") as refusal:
        [make_bot(bot, "three-of-a-kind") for bot in split_names(bots)]
    assert "hunter2" not in str(refusal.value)
