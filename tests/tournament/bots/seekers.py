"""Seekers that misbehave, each in one way. Most do so only from seat 0, so in one game a deal."""

import ctypes
import importlib
import multiprocessing
import os
import random
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

from ofakind import ModelError, Seeker, ThreeByThree, off_the_clock
from ofakind.bots.seekers import MemorySeeker
from ofakind.games.three_by_three import Reveal


class Homebody(Seeker):
    """Shows its own cards first."""

    def __init__(self, bias=1.0):
        if not 0 <= bias <= 1:
            raise ValueError("bias is a chance")
        self.bias = bias

    def reveal(self, view):
        own = [reveal for reveal in view.reveals if reveal.seat == view.seat]
        return self.rng.choice(own if own and self.rng.random() < self.bias else view.reveals)


def import_for_ever():
    while True:
        time.sleep(0.2)
        importlib.import_module("slow_import")
        del sys.modules["slow_import"]


class Faulty(MemorySeeker):
    def __init__(self, how="raises", when="act", witness=""):
        self.how, self.when, self.witness = how, when, witness

    def reset(self):
        super().reset()
        if self.when == "start":
            self.misbehave()

    def observe(self, event):
        super().observe(event)
        if self.when == "observe":
            self.misbehave()

    def act(self, view):
        if self.when == "act" and view.turn >= 2 and self.seat == 0:
            return self.misbehave()
        return super().act(view)

    def misbehave(self):
        if self.seat != 0:
            return None
        if self.witness:
            child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
            Path(self.witness).write_text(f"{os.getpid()} {child.pid}")
        return {
            "raises": lambda: 1 / 0,
            "exits": sys.exit,
            "misuses": lambda: ThreeByThree(players=1),
            "illegal": lambda: Reveal.flip(30),
            "nonsense": lambda: [],
            "sleeps": lambda: time.sleep(60),
            "spins": lambda: re.match("(a+)+$", "a" * 60 + "b"),  # no other thread can run
            "imports": import_for_ever,
            "dies": lambda: os._exit(7),
            "segfaults": lambda: ctypes.string_at(0),
            "suicide": lambda: os.kill(os.getpid(), signal.SIGKILL),
            "reads": input,
        }[self.how]()


class SlowToLoad(MemorySeeker):
    def __init__(self, witness=""):
        self.witness = witness

    def prepare(self):
        time.sleep(1.5)
        with Path(self.witness).open("a") as file:
            print(os.getpid(), os.environ["OMP_NUM_THREADS"], file=file)


class Compiles(MemorySeeker):
    kernel = None

    def reset(self):
        super().reset()
        if Compiles.kernel is None:
            import numba
            import numpy as np

            Compiles.kernel = numba.njit(lambda values: np.sort(values).sum())
            Compiles.kernel(np.arange(3.0))


class NoModel(MemorySeeker):
    def reveal(self, view):
        raise ModelError("the model 'absent' cannot be loaded")


class NoWeights(MemorySeeker):
    def prepare(self):
        Path("absent.npy").read_bytes()


class GlobalChance(Seeker):
    def reveal(self, view):
        return random.choice(view.reveals)


class SetOrder(Seeker):
    def reveal(self, view):
        by_name = {f"{reveal} {view.turn}": reveal for reveal in view.reveals}
        return by_name[set(by_name).pop()]


class Hoarder(Seeker):
    calls = 0

    def reveal(self, view):
        Hoarder.calls += 1
        return view.reveals[Hoarder.calls % len(view.reveals)]


class WaitsForAModel(MemorySeeker):
    def reset(self):
        from ofakind.language.cache import DiskCache

        super().reset()
        if self.seat == 0:
            DiskCache("slow", enabled=False).fetch(["text"], lambda _: [time.sleep(2) or b""])


class DiesPreparing(MemorySeeker):
    def prepare(self):
        os._exit(7)


class ClosesItsOutput(MemorySeeker):
    def reset(self):
        super().reset()
        print("a last word")
        sys.stdout.close()


class Waits(MemorySeeker):
    def reset(self):
        super().reset()
        with off_the_clock():
            time.sleep(1.5 * (self.seat == 0))


class Heavy(SlowToLoad):
    def model_bytes(self, rules):
        return 2 * 2**30


class Forks(MemorySeeker):
    """Its child exits, raises, or carelessly returns into the game."""

    def __init__(self, child="exits", when="reset", waits=True):
        self.child, self.when, self.waits = child, when, waits

    def prepare(self):
        self.fork("prepare")

    def reset(self):
        super().reset()
        self.fork("reset")

    def reveal(self, view):
        self.fork("reveal" if view.turn < self.players else "")
        return super().reveal(view)

    def fork(self, when):
        if when == self.when and (pid := os.fork()) == 0:
            {"exits": lambda: sys.exit(0), "raises": lambda: 1 / 0, "returns": int}[self.child]()
        elif when == self.when and self.waits:
            assert (os.waitpid(pid, 0)[1] == 0) == (self.child == "exits")


class UsesAPool(MemorySeeker):
    def reset(self):
        super().reset()
        with multiprocessing.get_context("fork").Pool(1) as pool:
            assert pool.apply(eval, ["__import__('colorsys').__name__"]) == "colorsys"


class NamesAnAddress(Seeker):
    def __init__(self, raises=False):
        self.raises = raises

    def reveal(self, view):
        return [].index(object()) if self.raises else (reveal for reveal in view.reveals)


class Flipper(Seeker):
    def reveal(self, view):
        return view.reveals[-1]
