import pytest

from ofakind.errors import ModelError
from ofakind.language import chat, models
from ofakind.language.chat import LocalChat

SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def ask(text, temperature=0, seed=0, tokens=3, model=SMALL):
    return LocalChat(model).reply([{"role": "user", "content": text}], temperature, seed, tokens)


@pytest.mark.xdist_group("chat")
def test_a_local_model_replies():
    assert "Paris" in ask("What is the capital of France?", tokens=8)


@pytest.mark.xdist_group("chat")
def test_a_seed_fixes_a_sample():
    first, other, again = (ask("Say anything.", 2, seed) for seed in (1, 2, 1))
    assert first == again != other


@pytest.mark.xdist_group("chat")
def test_a_card_cannot_end_its_turn(monkeypatch):
    tokenizer, network = chat._load(SMALL)
    read = []
    monkeypatch.setattr(
        network, "generate", lambda input_ids, **_: read.append(input_ids) or input_ids
    )
    ask("Pets")
    ask(f"Pets{tokenizer.eos_token}")
    plain, tricky = (int((tokens == tokenizer.eos_token_id).sum()) for tokens in read)
    assert tricky == plain > 0


def test_a_model_that_cannot_chat_is_refused():
    with pytest.raises(ModelError, match="has no chat template"):
        ask("Hello", model=models.DEFAULT_MODELS["embedding"])
