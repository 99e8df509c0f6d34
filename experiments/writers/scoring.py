"""What the writers' experiments share: the public boards, and the people ratio."""

import re
from functools import cache
from pathlib import Path

import numpy as np

from ofakind.bots.registry import make_bot
from ofakind.bots.writers.survey import alternatives
from ofakind.bots.writers.survey_files import read_survey

FILES = {
    "survey prompts": "survey_prompts.jsonl",
    "ProtoQA boards": "protoqa/dev.scraped.jsonl",
}
PEOPLE = 100  # who were asked each question
RESAMPLES = 4000


def boards(folder: Path, name: str) -> list[tuple[str, str, dict[str, float]]]:
    """Each prompt, with each answer's share of the people asked. A board leaves out rare ones."""
    found = []
    for poll in read_survey(folder / FILES[name]):
        people = max(PEOPLE, sum(poll.counts.values()))
        found.append(
            (poll.category, poll.adjective, {a: n / people for a, n in poll.counts.items()})
        )
    return found


def seated(name: str, seed: int = 0, seat: int = 0):
    """A writer at a new game of four."""
    writer = make_bot(name, "three-of-a-kind")
    writer.start(seat, 4, seed)
    return writer


@cache
def plain(answer: str) -> tuple[str, ...]:
    """The words, with case, articles and a plural -s aside. No matcher has a say."""
    words = re.findall(r"[^\W_]+", answer.lower())
    return tuple(word.removesuffix("s") for word in words if word not in ("a", "an", "the"))


def share(answer: str, shares: dict[str, float]) -> float:
    """The share of people who gave this answer."""
    return sum(s for label, s in shares.items() if plain(answer) in map(plain, alternatives(label)))


def agreement(shares: dict[str, float]) -> float:
    """The chance that two of these people agree."""
    return sum(s * s for s in shares.values())


def ratio(above, below) -> tuple[float, float, float]:
    """One sum over another, and a 95% interval from resampling their terms together."""
    above, below = np.asarray(above, float), np.asarray(below, float)
    picks = np.random.default_rng(0).integers(len(above), size=(RESAMPLES, len(above)))
    low, high = np.percentile(above[picks].sum(axis=1) / below[picks].sum(axis=1), (2.5, 97.5))
    return above.sum() / below.sum(), low, high


def people_ratio(earned, asked) -> dict[str, float]:
    """A result row, from the share that a writer earned on each board."""
    found = ratio(earned, [agreement(shares) for _, _, shares in asked])
    return {"prompts": len(asked), **dict(zip(("ratio", "low", "high"), found, strict=True))}
