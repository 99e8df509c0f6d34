import pytest
import torch

from ofakind.errors import ModelError
from ofakind.language import models
from ofakind.language.completion import Adapter, Completer

SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"
PREAMBLE = "Capital of Italy: Rome\n"
LINES = ["Capital of France:", "Capital of Argentina:"]


@pytest.fixture(scope="module")
def completer():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OFAKIND_NO_CACHE", "1")
        return Completer(SMALL, PREAMBLE)


@pytest.mark.xdist_group("completion")
def test_the_likeliest_endings_are_found_with_the_models_own_probabilities(completer):
    france, argentina = completer.complete(LINES)
    assert max(france, key=france.get) == "Paris"
    assert max(argentina, key=argentina.get) == "Buenos Aires"
    assert sum(france.values()) <= 1

    tokenizer, network = models.load_pretrained(SMALL, "AutoModelForCausalLM", dtype="float32")
    tokens = torch.tensor(
        [tokenizer(PREAMBLE + LINES[0] + " Paris").input_ids], device=network.device
    )
    first, after = network(tokens).logits[0, -2:].softmax(-1)
    stops = [tokenizer(mark).input_ids[0] for mark in ("\n", "\n\n", ".", ",", " (")]
    chance = first[tokens[0, -1]] * after[stops].sum()
    assert france["Paris"] == pytest.approx(float(chance), abs=0.05)


@pytest.mark.xdist_group("completion")
def test_a_line_ends_the_same_alone_as_among_others(completer):
    together = completer.complete(LINES)[1]
    completer._memo.clear()
    (alone,) = completer.complete(LINES[1:])
    assert alone["Buenos Aires"] == pytest.approx(together["Buenos Aires"], 0.05)


@pytest.mark.xdist_group("completion")
def test_an_adapter_moves_the_first_token_and_its_results_are_kept_apart(monkeypatch, tmp_path):
    monkeypatch.setenv("OFAKIND_CACHE", str(tmp_path))
    monkeypatch.delenv("OFAKIND_NO_CACHE", raising=False)
    plain = Completer(SMALL, PREAMBLE)
    france, argentina = plain.states(LINES)
    adapted = Completer(SMALL, PREAMBLE, Adapter(lambda _: argentina - france, "south"))
    endings = [each.complete(LINES[:1])[0] for each in (plain, adapted)]
    assert [max(found, key=found.get) for found in endings] == ["Paris", "Buenos Aires"]


def test_a_line_that_is_on_disk_needs_no_model(monkeypatch, tmp_path):
    monkeypatch.setenv("OFAKIND_CACHE", str(tmp_path))
    monkeypatch.delenv("OFAKIND_NO_CACHE", raising=False)
    first = Completer(SMALL, PREAMBLE).complete(LINES[:1])
    monkeypatch.setattr("ofakind.language.completion._load", None)
    assert Completer(SMALL, PREAMBLE).complete(LINES[:1]) == first


def test_a_model_that_is_no_decoder_is_refused(monkeypatch):
    monkeypatch.setenv("OFAKIND_NO_CACHE", "1")
    with pytest.raises(ModelError, match="MiniLM-L6-v2' cannot be loaded: it must be a decoder"):
        Completer(models.DEFAULT_MODELS["embedding"], PREAMBLE).complete(LINES)
