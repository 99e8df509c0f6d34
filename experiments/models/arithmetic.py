"""Is a library's 8-bit linear layer as fast and as exact as ours? Needs `pip install torchao`.

One of the reader's layers multiplies random tokens that have one huge input, as real ones do.
"""

import time
import timeit
from copy import deepcopy
from functools import partial

import pandas as pd
import torch
from torch.ao.quantization import per_channel_dynamic_qconfig, quantize_dynamic
from torchao.quantization import Int8DynamicActivationInt8WeightConfig, quantize_

from experiments.common import arguments, save
from ofakind.language import models, quantisation


def methods(weight):
    layer = torch.nn.Linear(*reversed(weight.shape), bias=False)
    layer.weight = torch.nn.Parameter(weight.clone(), requires_grad=False)
    quantize_(
        by_torchao := torch.nn.Sequential(deepcopy(layer)), Int8DynamicActivationInt8WeightConfig()
    )
    wide = torch.nn.Sequential(deepcopy(layer).float())
    by_torch = quantize_dynamic(wide, {torch.nn.Linear: per_channel_dynamic_qconfig})
    return {
        "int8": quantisation._in_integers(weight, None),
        "float32": partial(quantisation._widened, layer),
        "torchao": by_torchao,
        "quantize_dynamic": lambda tokens: by_torch(tokens.float()),
    }


@torch.no_grad()
def main():
    args = arguments(__doc__).parse_args()
    folder = models.locate(models.DEFAULT_MODELS["reader"])
    weight = quantisation._stored(folder, "model.layers.8.mlp.up_proj.weight")
    torch.manual_seed(0)
    tokens = torch.randn(1, 48 if args.quick else 384, weight.shape[1]).bfloat16()
    tokens[..., 7] *= 40
    true, rows = tokens.float() @ weight.float().T, []
    for name, multiply in methods(weight).items():
        product = multiply(tokens)
        times = timeit.repeat(partial(multiply, tokens), timer=time.process_time, number=1)
        error = float((product - true).norm() / true.norm())
        alone = torch.equal(multiply(tokens[:, :16]), product[:, :16])
        rows.append((name, min(times), error, alone))
    table = pd.DataFrame(rows, columns=["method", "seconds", "error", "same_in_any_batch"])
    save(table.assign(times_int8=table.seconds / table.seconds[0]), "models_arithmetic", args)


if __name__ == "__main__":
    main()
