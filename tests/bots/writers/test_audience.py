"""British tables, and writers that are taught from people's own answers."""

import json
import random
from pathlib import Path

import pytest

from ofakind.bots.registry import make_bot
from ofakind.bots.writers import teaching
from ofakind.bots.writers.audience import UNTAUGHT, Audience
from ofakind.bots.writers.forecast import Poll
from ofakind.bots.writers.ranker import deck
from ofakind.errors import InputError
from ofakind.games.three_of_a_kind import default_adjectives

SAMPLE = Path(__file__).with_name("audience-1.json")


@pytest.mark.parametrize("bot", ["embedding", "focal"])
@pytest.mark.parametrize(
    ("prompt", "american", "british"),
    [
        (("Zoo Animals", "Tallest"), "giraffe", "giraffe"),
        (("Shoes", "Most Popular"), "sneakers", "trainers"),
        (("Holidays", "Loudest"), "Fourth of July", "Bonfire Night"),
        (("a supermarket", ""), "Walmart", "Tesco"),
        (("Snacks", "Loudest"), "chips", "crisps"),
    ],
)
def test_the_audience_changes_the_words_and_the_things(seated, bot, prompt, american, british):
    assert seated(bot).answer(*prompt) == american
    assert seated(f"{bot}[audience=british]").answer(*prompt) == british


def test_a_british_table_is_never_offered_what_only_americans_know():
    assert {"Thanksgiving", "Twinkies", "sneakers"} <= set(deck.deck_table("american").names)
    assert not {"Labor Day", "Twinkies", "sneakers"} & set(deck.deck_table("british").names)


def taught(*polls):
    return teaching.teach(teaching.pooled(polls), "american", deck.forecast)


def expected(audience, *prompt):
    return audience.adjust(deck.forecast(*prompt), *prompt)


def test_a_prompt_that_people_answered_gets_their_answer_in_any_wording():
    audience = taught(Poll("Pets", "Biggest", {"Mr Whiskers": 4, "dog": 1}))
    best = expected(audience, "pets", "Largest").top(1)[0]
    assert (best.answer, best.reason) == (
        "Mr Whiskers",
        "80% of your people gave it for this prompt",
    )
    assert (
        expected(audience, "Tools", "Loudest").answers == deck.forecast("Tools", "Loudest").answers
    )


def test_their_name_for_a_thing_is_taken_up_but_not_one_persons_slip():
    audience = taught(Poll("Furniture", "Softest", {"sofa": 3, "reclner": 1}))
    answers = expected(audience, "Furniture", "Coziest").answers
    assert {"sofa", "recliner"} <= set(answers) and not {"couch", "reclner"} & set(answers)


def test_no_adult_answer_is_learned():
    audience = taught(Poll("Hobbies", "Best", {"sex": 9, "strip clubs": 5, "golf": 1}))
    assert not {"sex", "strip clubs"} & set(expected(audience, "Hobbies", "Best").answers)


def polls_of(choose):
    rng = random.Random(0)
    prompts = [(c, a) for c in ("Pets", "Fruits") for a in default_adjectives()[::5]]
    people = [(*p, [choose(rng, deck.forecast(*p), p[0]) for _ in range(6)]) for p in prompts]
    return [Poll(c, a, {name: said.count(name) for name in said}) for c, a, said in people]


def usual(rng, forecast, _):
    return rng.choices(forecast.answers, forecast.probabilities)[0]


def test_a_favourite_carries_over_to_prompts_that_were_held_out():
    def fans(rng, forecast, category):
        favourite = {"Pets": "axolotl", "Fruits": "quince"}[category]
        return favourite if rng.random() < 0.6 else usual(rng, forecast, category)

    trial = teaching.trial(polls_of(fans), "american", deck.forecast)
    assert trial.prompts == 44 and trial.gain.low > 0.5 and trial.after.ratio > 1


def test_a_held_out_prompt_is_not_answered_from_its_own_poll():
    cards = enumerate(default_adjectives()[:10])
    polls = [Poll("Pets", card, {"abcdefghij"[number] * 6: 5}) for number, card in cards]
    assert teaching.trial(polls, "american", deck.forecast).after.ratio == 0


def test_people_who_think_as_the_writer_does_change_little():
    assert taught(*polls_of(usual)).weights == pytest.approx(UNTAUGHT, abs=0.25)


def test_a_file_of_version_1_still_teaches_every_writer(seated):
    for bot in ("embedding", "focal", "crowd"):
        writer = seated(f"{bot}[audience={SAMPLE}]")
        assert writer.forecast("Pets", "Cutest").answers[0] == "Biscuit the guinea pig"
        assert writer.forecast("Shoes", "Most Popular").answers[0] == "trainers"
        assert "audience" in writer.model_versions()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "needs a newer ofakind"),
        ({"format": "ofakind game"}, "not an ofakind audience file"),
        ({"dialect": "martian"}, "damaged"),
        ({"weights": [1, 0, "x", 0]}, "damaged"),
        ({"weights": [1, 0, float("nan"), 0]}, "damaged"),
        ({"polls": [{"category": "Pets", "adjective": "", "counts": {"dog": -1}}]}, "damaged"),
        ({"polls": [{"category": 3, "adjective": "", "counts": {"dog": 1}}]}, "damaged"),
        ({"polls": None}, "damaged"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, change, cause):
    file = tmp_path / "bad.json"
    file.write_text(json.dumps(json.loads(Audience("american").to_json()) | change))
    with pytest.raises(InputError, match=cause):
        make_bot(f"embedding[audience={file}]", "three-of-a-kind").prepare()


def test_an_unknown_audience_gets_a_suggestion():
    with pytest.raises(InputError, match="Did you mean 'british'"):
        make_bot("focal[audience=brittish]", "three-of-a-kind")
