import os
import signal
import time


def hesitant(a, b, category):
    """Unsure of a pier and a jetty, which it leans to call different, and sure of all else."""
    return 0.45 if {a, b} == {"pier", "jetty"} else a == b


def slow(a, b):
    """As slow over one pair as a large model that has yet to load."""
    if {a, b} == {"pier", "jetty"}:
        time.sleep(1.5)
    return a == b


def broken(a, b):
    raise RuntimeError("no verdict")


def killed(a, b):
    os.kill(os.getpid(), signal.SIGKILL)
