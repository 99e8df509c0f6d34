import numpy as np
import pytest
import torch

from ofakind.language import devices, models
from ofakind.language.reader import DEPTH, Reader

SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"
PREAMBLE = "Some pairs of words.\n"
ITEMS = [
    ("Pets:", ' "cat" and', ' "small dog" -'),
    ("Pets:", ' "cat" and', ' "kitten" -'),
    ("Pets:", ' "goldfish" and', ' "kitten" -'),
    ("Tools:", ' "goldfish" and', ' "saw" -'),
]


@pytest.mark.parametrize("arithmetic", devices.ARITHMETICS)
def test_packed_reading_gives_the_models_own_states(arithmetic, monkeypatch):
    if arithmetic == "int8" and not devices.IS_X86:
        pytest.skip("the 8-bit operators are for x86 processors")
    monkeypatch.setenv("OFAKIND_ARITHMETIC", arithmetic)
    tokenizer, network = models.load_pretrained(SMALL, "AutoModel", dtype="float32")
    depth = round(network.config.num_hidden_layers * DEPTH)
    for item, state in zip(
        ITEMS, Reader(SMALL, PREAMBLE, use_cache=False).read(ITEMS), strict=True
    ):
        tokens = torch.tensor(
            [tokenizer(PREAMBLE + "".join(item)).input_ids], device=network.device
        )
        hidden = network(tokens, output_hidden_states=True).hidden_states[depth]
        plain = network.norm(hidden)[0, -3:].flatten().cpu().numpy()
        assert np.linalg.norm(state - plain) < 0.1 * np.linalg.norm(plain)
