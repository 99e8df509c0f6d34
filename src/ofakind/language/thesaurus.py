"""Everyday and proper names that WordNet lacks, from the model-written `data/lexicon/names`."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache, lru_cache

from ofakind.language import lexicon
from ofakind.resources import resource


@dataclass(frozen=True, slots=True, eq=False)
class Thing:
    """One thing: its names, the commonest first, and the broader terms that it falls under."""

    names: tuple[str, ...]
    broader: tuple[str, ...]
    facts: str  # what it is known for, if anything


@lru_cache(maxsize=100_000)
def key(name: str) -> str:
    """The lexicon's key, without a leading article or a final s."""
    bare = lexicon.key(name.lower().removeprefix("the ").replace("&", "and"))
    return bare.removesuffix("s") if len(bare) > 3 and not bare.endswith("ss") else bare


@cache
def all_things() -> tuple[Thing, ...]:
    """Every thing, always in one order."""
    paths = sorted(resource("data", "lexicon", "names").glob("*.tsv"))
    rows = (line.split("\t") for path in paths for line in path.read_text("utf-8").splitlines())
    return tuple(
        Thing(tuple(names.split(" | ")), tuple(broader.split("; ")), "".join(facts))
        for broader, names, *facts in rows
    )


@cache
def _index() -> dict[str, list[Thing]]:
    index = defaultdict(list)
    for thing in all_things():
        for name in dict.fromkeys(map(key, thing.names)):
            index[name].append(thing)
    return dict(index)


def things(name: str) -> tuple[Thing, ...]:
    """Everything that goes by this name."""
    return tuple(_index().get(key(name), ()))


@cache
def keys() -> list[str]:
    """The key of every name."""
    return list(_index())


@lru_cache(maxsize=50_000)
def broader_things(thing: Thing) -> frozenset[str]:
    """The keys of a thing's broader terms, of their other names, and of the terms above those."""
    above = [found for term in thing.broader for found in things(term)[:2]]
    terms = [*thing.broader, *(term for up in above for term in (*up.names, *up.broader))]
    return frozenset(map(key, terms))
