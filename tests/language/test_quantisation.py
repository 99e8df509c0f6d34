import pytest
import torch

from ofakind.language import devices, quantisation


class Network(torch.nn.Sequential):
    device = torch.device("cpu")
    base_model_prefix = "model"


@pytest.fixture(params=[256, 200], ids=["whole blocks", "an odd width"])
def case(request, monkeypatch):
    """A layer, tokens with one huge input as language models have, and the true product."""
    monkeypatch.setenv("OFAKIND_ARITHMETIC", "int8" if devices.IS_X86 else "float32")
    torch.manual_seed(0)
    network = Network(torch.nn.Linear(request.param, 300)).requires_grad_(False)
    tokens = torch.randn(1, 48, request.param)
    tokens[..., 7] *= 40
    return network, tokens, network(tokens)


def test_widening_changes_no_product(case):
    network, tokens, true = case
    quantisation.widen_if_slow(network)
    assert torch.allclose(network(tokens), true, atol=1e-4)


def test_rounding_errs_little_and_no_token_affects_another(case, tmp_path):
    network, tokens, true = case
    quantisation.round_if_slow(network, tmp_path)
    assert (network(tokens) - true).norm() < 0.04 * true.norm()
    assert torch.equal(network(tokens)[:, :16], network(tokens[:, :16]))
