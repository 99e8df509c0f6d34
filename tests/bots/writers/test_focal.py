from itertools import permutations

import numpy as np
import pytest
from scipy.sparse import csr_array

from ofakind import Writer
from ofakind.bots.writers import Forecast, blend, opinion
from ofakind.bots.writers.habits import after_clashes
from ofakind.bots.writers.ranker import deck, fitting, training
from ofakind.bots.writers.ranker.ranking import ranker
from ofakind.errors import ModelError
from ofakind.language import models
from ofakind.language.vocabulary import Board

SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"
NEW = "Things in a Lighthouse", "Brightest"


class InJoke(Writer):
    """Has three answers for every prompt."""

    def write(self, view):
        return "Uncle Bob", "the blue van", "last Tuesday"


class Contrary(Writer):
    """Writes what few would."""

    def write(self, view):
        card = []
        for adjective in view.adjectives:
            rare = deck.forecast(view.category, adjective).answers[8:]
            card.append(next(answer for answer in rare if answer not in card))
        return card


def matches(game):
    """For each round, how many of seat 0's answers are also seat 1's."""
    return [sum(c.answers[0] == c.answers[1] for c in done.comparisons) for done in game.history]


def test_it_picks_up_a_tables_in_joke(play):
    game, _ = play(["focal", InJoke, InJoke])
    written = {comparison.answers[0] for comparison in game.history[-1].comparisons}
    assert written == {"Uncle Bob", "the blue van", "last Tuesday"}
    assert sum(matches(game)[3:]) == 9
    assert sum(matches(play(["focal[adapt=false]", InJoke, InJoke])[0])) == 0


def test_it_remembers_what_the_table_wrote_for_a_prompt(play):
    rules = {"categories": ["Pets"] * 2, "adjectives": ["Best"] * 6, "rounds": 3}
    first, _, last = (
        [{comparison.answers[seat] for comparison in done.comparisons} for seat in (0, 1)]
        for done in play(["focal", Contrary, Contrary], **rules)[0].history
    )
    assert first[0].isdisjoint(first[1]) and last[0] == last[1]


def test_it_knows_that_the_others_cannot_repeat_an_answer(seated, view, monkeypatch):
    # Most will have spent their elephant on the first space, though it fits the second better.
    shares = {
        "Biggest": {"elephant": 0.6, "giraffe": 0.25, "hippo": 0.05},
        "Heaviest": {"elephant": 0.7, "hippo": 0.2, "rhino": 0.05},
        "Fastest": {"cheetah": 0.8, "lion": 0.1, "zebra": 0.05},
    }
    monkeypatch.setattr(deck, "forecast", lambda _, card, __: Forecast.of(shares[card], str))
    spaces = view("Zoo Animals", "Biggest", "Heaviest", "Fastest")
    assert seated("embedding").write(spaces)[1] == "elephant"
    assert seated("focal").write(spaces) == ["elephant", "hippo", "cheetah"]


def test_clashes_are_worked_out_exactly():
    thoughts = np.random.default_rng(0).dirichlet(np.ones(5), size=(3, 2))
    expected = np.zeros_like(thoughts)
    for a, b, c in permutations(range(5), 3):
        one, two, three = thoughts.transpose(0, 2, 1)
        chance = one[a] * two[b] / (1 - two[a]) * three[c] / (1 - three[a] - three[b])
        expected[[0, 1, 2], :, [a, b, c]] += chance
    assert after_clashes(thoughts) == pytest.approx(expected)


def test_a_model_is_needed_only_for_the_prompts_that_consult_names(seated, tmp_path):
    absent = tmp_path / "absent"
    assert seated(f"focal[model={absent}]").answer("Zoo Animals", "Tallest") == "giraffe"
    assert seated(f"focal[model={absent},consult=never]").answer(*NEW)
    for consult, prompt in (("unfamiliar", NEW), ("always", ("Zoo Animals", "Tallest"))):
        with pytest.raises(ModelError, match="absent' cannot be loaded"):
            seated(f"focal[model={absent},consult={consult}]").answer(*prompt)


def test_it_asks_the_matchers_model_unless_the_environment_names_another(monkeypatch):
    assert opinion.model_name() == models.model_name("reader")
    monkeypatch.setenv("OFAKIND_COMPLETION_MODEL", SMALL)
    assert opinion.model_name() == SMALL


def test_a_real_model_has_its_say_on_a_new_prompt(seated):
    writer = seated(f"focal[model={SMALL}]")
    top = writer.candidates(*NEW, 16)
    assert writer.answer(*NEW) == top[0].answer
    assert any("the language model gives it" in candidate.reason for candidate in top)
    assert 0.2 < sum(candidate.probability for candidate in top) <= 1


def test_the_models_own_answers_join_the_candidates_unless_they_echo_the_prompt():
    heard = {"a Fresnel lens": 0.6, "Fresnel lenses": 0.2, "brightest": 0.1, "porn": 0.1}
    found = blend.proposals(ranker("american"), *NEW, heard)
    assert not {"brightest", "porn", "Fresnel lenses"} & set(found.answers)
    shares = blend.shipped_blend().shares(found.features)
    assert "Fresnel lens" in [found.answers[place] for place in np.argsort(-shares)[:5]]


def test_for_a_british_table_the_models_american_words_are_translated():
    heard = {"flashlight": 0.5, "Twinkies": 0.3, "chips": 0.2}
    found = blend.proposals(ranker("british"), *NEW, heard)
    assert found.said == {"torch": 0.5, "chip": 0.2} and "flashlight" not in found.answers


def test_the_adapter_serves_its_own_model_and_no_other():
    def opinions(model):
        return [opinion.ask([NEW], "american", model, path)[0] for path in (opinion.PATH, None)]

    adapted, plain = opinions(models.DEFAULT_MODELS["completion"])
    assert adapted != plain
    assert {"light", "beacon", "lamp"} & adapted.keys()
    adapted, plain = opinions(SMALL)
    assert adapted == plain


def test_an_adapter_learns_which_token_a_state_should_give():
    rng = np.random.default_rng(0)
    states, outputs = (rng.normal(size=(rows, 64)).astype("f") for rows in (600, 4))
    wanted = np.where(states[:, 0] > 0, 1, 3)
    shares = csr_array(np.eye(4, dtype="f")[wanted[:500]])
    shift = fitting.fit_adapter(0.1 * states[:500], shares, outputs, 100)
    tested = 0.1 * states[500:]
    before, after = (
        (s @ outputs.T).argmax(1) == wanted[500:] for s in (tested, tested + shift(tested))
    )
    assert before.mean() < 0.5 and after.mean() > 0.7


def test_the_blend_learns_to_trust_a_model_that_is_right():
    examples = []
    for category, answer in {"Pets": "gecko", "Tools": "awl", "Fruits": "fig"}.items():
        board = Board(category, "Best", {answer: 0.5})
        found = blend.proposals(ranker("american"), category, "Best", board.shares)
        examples.append((found.features, training.true_shares(found.answers, board)))
    fitted = fitting.fit_ranker(examples, (), 1000)
    found = blend.proposals(ranker("american"), *NEW, {"foghorn": 0.5})
    assert ranker("american").forecast(*NEW).answers[0] != "foghorn"
    assert found.answers[fitted.shares(found.features).argmax()] == "foghorn"


def test_the_wordings_of_one_answer_support_each_other():
    def chances(*others):
        heard = {"polish the lens": 0.1} | dict.fromkeys(others, 0.1)
        found = blend.proposals(ranker("american"), "Lighthouse Duties", "Dullest", heard)
        shares = blend.shipped_blend().shares(found.features)
        return shares[found.answers.index("polish the lens")]

    assert chances("polishing the lens", "lens polishing") > 1.1 * chances("rowing", "logbook")
