"""Faster ways to run a language model's linear layers on a CPU without bfloat16 arithmetic."""

import math
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

from ofakind.language import devices

_ROWS_AT_ONCE = 128  # of a weight matrix, so that they stay in the processor's cache
_MIXED = 32  # inputs
# AVX2 adds two products in 16 bits, so a weight must do with seven.
_LARGEST_WEIGHT, _LARGEST_INPUT, _ZERO = 63, 127, 128


def widen_if_slow(network: Any) -> None:
    """Multiply in float32, but keep the weights small."""
    if _arithmetic(network) != "bfloat16":
        for layer in _linear_layers(network).values():
            layer.forward = partial(_widened, layer)


def round_if_slow(network: Any, folder: Path) -> None:
    """Multiply in 8-bit integers: twice as fast as float32, for an error of a few per cent."""
    if _arithmetic(network) != "int8":
        widen_if_slow(network)
    else:
        for name, layer in _linear_layers(network).items():
            stored = _stored(folder, f"{network.base_model_prefix}.{name}.weight")
            layer.forward = _in_integers(layer.weight if stored is None else stored, layer.bias)


def _arithmetic(network: Any) -> str:
    return devices.arithmetic() if network.device.type == "cpu" else "bfloat16"


def _linear_layers(network: Any) -> dict[str, Any]:
    import torch

    return {name: m for name, m in network.named_modules() if isinstance(m, torch.nn.Linear)}


def _widened(layer: Any, x: Any) -> Any:
    import torch

    tokens = x.reshape(-1, layer.in_features).float().T.contiguous()
    product = torch.empty(layer.out_features, tokens.shape[1])
    widened = torch.empty(_ROWS_AT_ONCE, layer.in_features)
    blocks = layer.weight.split(_ROWS_AT_ONCE), product.split(_ROWS_AT_ONCE)
    for rows, result in zip(*blocks, strict=True):
        torch.mm(widened[: len(rows)].copy_(rows), tokens, out=result)
    if layer.bias is not None:
        product += layer.bias[:, None]
    return product.to(x.dtype).T.contiguous().view(*x.shape[:-1], -1)


def _stored(folder: Path, key: str) -> Any:
    """A weight mapped afresh from its file. The network's own would stay in memory once read."""
    from safetensors import safe_open

    for path in folder.glob("*.safetensors"):
        with safe_open(path, "pt") as weights:
            if key in set(weights.keys()):
                return weights.get_tensor(key)
    return None


def _in_integers(weight: Any, bias: Any) -> Callable[[Any], Any]:
    """The layer's forward pass. Each token has a scale of its own, so none affects another.

    The two oneDNN operators are private to torch, which is why pyproject.toml bounds its version.
    experiments/models/arithmetic.py compares them with the public ways.
    """
    import torch

    blocks = (_rounded(rows, _LARGEST_WEIGHT) for rows in weight.split(_ROWS_AT_ONCE))
    rows, steps = zip(*((r.to(torch.int8), step[:, 0]) for r, step in blocks), strict=True)
    packed = torch.ops.onednn.qlinear_prepack(torch.cat(rows), None)
    weights = packed, torch.cat(steps), torch.zeros(len(weight), dtype=torch.long)
    plain_floats: Any = None, 1.0, 0, torch.float32, "none", [], ""

    def forward(x: Any) -> Any:
        tokens, step = _rounded(x.reshape(-1, x.shape[-1]), _LARGEST_INPUT)
        tokens = tokens.add_(_ZERO).to(torch.uint8)
        product = torch.ops.onednn.qlinear_pointwise(tokens, 1.0, _ZERO, *weights, *plain_floats)
        product *= step
        return (product if bias is None else product + bias).to(x.dtype).view(*x.shape[:-1], -1)

    return forward


def _rounded(rows: Any, largest: int) -> tuple[Any, Any]:
    """The rows in whole steps, and each row's step.

    A few inputs are far larger than the rest, which would round to nothing. One rotation of both
    inputs and weights spreads them out, and leaves the products as they were.
    """
    size = math.gcd(rows.shape[1], _MIXED)
    mixed = (rows.float().reshape(-1, size) @ _rotation(size)).view(rows.shape)
    step = mixed.abs().amax(1, keepdim=True).clamp_min_(1e-12) / largest
    return mixed.div_(step).round_(), step


@cache
def _rotation(size: int) -> Any:
    import torch
    from scipy.linalg import hadamard

    return torch.tensor(hadamard(size) / size**0.5, dtype=torch.float32)
