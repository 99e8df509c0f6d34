import pytest

from ofakind.errors import ModelError
from ofakind.language import local_chat, models
from ofakind.llm import LanguageModel

SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def ask(text, tokens=3, model=SMALL):
    client = LanguageModel(model, max_tokens=tokens, cache=False)
    return client.reply([{"role": "user", "content": text}]).reply


@pytest.mark.xdist_group("chat")
def test_a_local_model_replies():
    assert "Paris" in ask("What is the capital of France?", tokens=8)


@pytest.mark.xdist_group("chat")
def test_a_card_cannot_end_its_turn(monkeypatch):
    model, read = local_chat._model(SMALL), []
    end = model.tokenizer.eos_token_id
    monkeypatch.setattr(model, "_generate", lambda prompt, _: read.append(prompt) or [end])
    ask("Pets")
    ask(f"Pets{model.tokenizer.eos_token}")
    plain, tricky = (tokens.count(end) for tokens in read)
    assert tricky == plain > 0


def test_a_model_that_cannot_chat_is_refused():
    with pytest.raises(ModelError, match="has no chat template"):
        ask("Hello", model=models.DEFAULT_MODELS["embedding"])
