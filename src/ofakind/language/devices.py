"""Where models run, and with which arithmetic. Both change the last digits of their results."""

import os
import platform

from ofakind.clock import off_the_clock
from ofakind.errors import ModelError

ARITHMETICS = ("bfloat16", "int8", "float32")
IS_X86 = platform.machine().lower() in ("x86_64", "amd64")
# With the machine and the build of torch, these decide the device and the arithmetic.
SETTINGS = ("OFAKIND_DEVICE", "OFAKIND_ARITHMETIC", "CUDA_VISIBLE_DEVICES")


def device() -> str:
    """`$OFAKIND_DEVICE`, else a GPU if there is one, else the CPU."""
    import torch

    if chosen := os.environ.get("OFAKIND_DEVICE"):
        return chosen
    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"


def arithmetic() -> str:
    """How a language model multiplies on the CPU: `$OFAKIND_ARITHMETIC`, else the fastest way."""
    import torch

    if chosen := os.environ.get("OFAKIND_ARITHMETIC"):
        if chosen not in ARITHMETICS:
            raise ModelError(
                f"OFAKIND_ARITHMETIC must be one of {', '.join(ARITHMETICS)}, not {chosen!r}"
            )
        if chosen == "int8" and not IS_X86:
            raise ModelError("OFAKIND_ARITHMETIC=int8 needs an x86 processor")
        return chosen
    if not IS_X86:
        return "float32"
    return "bfloat16" if torch.cpu._is_avx512_bf16_supported() else "int8"


@off_the_clock()
def backend() -> str:
    """The kind of device and, for a CPU, its arithmetic: "cuda", "mps" or "cpu int8"."""
    kind = device().partition(":")[0]
    return f"cpu {arithmetic()}" if kind == "cpu" else kind
