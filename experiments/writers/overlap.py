"""Which measuring prompts does the writers' data already hold, in any words?

The bots' own look-up has no say: the test is by shared words and by another embedding model.
"""

import json
from collections import defaultdict

from experiments.writers.scoring import plain
from ofakind.language import vocabulary
from ofakind.language.embeddings import embedder

IDLE = set(
    plain(
        "name tell me something thing things that which what who you your people person someone"
        " might would could can do does is are be to of in on at for with and or it they their"
        " have has when most kind type"
    )
)
SHARED_WORDS = 0.75  # of the longer prompt's words; or else
COSINE = 0.8  # between two prompts that share a third of their words


def content(text):
    return [word for word in plain(text) if word not in IDLE]


def known_prompts(folder):
    """The texts of the model-written prompts and lists, and of the boards that were trained on."""
    prompts = [(board.category, board.adjective) for board in vocabulary.labelled_prompts()]
    prompts += vocabulary.traits()
    prompts += ((name, "") for name in (*vocabulary.vocabulary(), *vocabulary.short_lists()))
    prompts += (("Things", adjective) for adjective in vocabulary.exemplars())
    lines = (folder / "protoqa" / "train.jsonl").read_text("utf-8").splitlines()
    prompts += ((json.loads(line)["question"], "") for line in lines)
    return [f"{adjective} {category}" for category, adjective in prompts]


def twins(prompts, known):
    """For each prompt, a known one that asks much the same, or None."""
    by_word = defaultdict(set)
    for text in known:
        for word in content(text):
            by_word[word].add(text)
    return [_twin(f"{adjective} {category}", by_word) for category, adjective in prompts]


def _twin(text, by_word):
    own = {*content(text)}
    near = sorted({other for word in own for other in by_word[word]})
    shared = {t: len(own & {*content(t)}) / max(len(own), len({*content(t)})) for t in near}
    near = sorted((t for t in near if shared[t] >= 1 / 3), key=shared.get, reverse=True)[:20]
    if not near:
        return None
    if shared[near[0]] >= SHARED_WORDS:
        return near[0]
    vector, *others = embedder().encode([" ".join(content(t)) for t in (text, *near)])
    cosine, best = max(zip((vector @ other for other in others), near, strict=True))
    return best if cosine >= COSINE else None
