"""How many workers there is memory for, when each loads its own models."""

import math
import os
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from ofakind.bots.base import Bot
from ofakind.tournament.workers.plan import Plan

MAX_DEFAULT_JOBS = 8
# A worker with that matcher's models, the writers' embedding model and room to spare.
_MATCHER_BYTES = {"full": 4 * 2**30, "light": 2**30}


def model_bytes(plan: Plan) -> int:
    """The memory that one worker's models may take."""
    loading = (entry for entry in plan.entries if entry.cls.model_bytes is not Bot.model_bytes)
    bots = sum(entry.make().model_bytes(plan.rules) for entry in loading)
    return bots + _MATCHER_BYTES.get(str((plan.matcher or {}).get("kind")), 0)


def room_for(each: int, limit: float = math.inf) -> float:
    """How many workers of this size fit in this machine, its GPU and a limit; at least one."""
    return max(1, min(_memory(), _gpu_memory(), limit) // each) if each else math.inf


def default_jobs(each: int) -> int:
    """One for each core, as far as there is room."""
    from joblib import cpu_count

    return int(min(cpu_count(), MAX_DEFAULT_JOBS, room_for(each)))


def _memory() -> float:
    """The bytes of this machine's memory, or of this container's."""
    limits = [float(2**62)]
    with suppress(AttributeError, ValueError, OSError):  # Windows has no sysconf
        limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    with suppress(ValueError, OSError):  # "max", or no such file
        limits.append(int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return min(limits)


def _gpu_memory() -> float:
    """The free bytes of the GPU that the models would load on. Apple's shares the machine's."""
    from ofakind.language.devices import device

    if version("torch").endswith("+cpu") or not (chosen := device()).startswith("cuda"):
        return math.inf
    import torch

    return torch.cuda.mem_get_info(chosen)[0]
