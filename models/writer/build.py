"""Rebuild the writers' models from data/. Name some of the steps to run only those."""

import sys

from ofakind.bots.writers import blend
from ofakind.bots.writers.ranker import deck, network, taxonomy, training, vectors
from ofakind.bots.writers.ranker.evidence import LANDMARKS
from ofakind.bots.writers.ranker.knowledge import shipped_boards
from ofakind.bots.writers.ranker.ranking import ranker
from ofakind.bots.writers.ranker.wording import read_adjective, read_category
from ofakind.games.three_of_a_kind import default_adjectives


def texts() -> set[str]:
    """All that the ranker embeds to answer a prompt whose category and adjective it knows."""
    found = {*LANDMARKS, *map(read_adjective, default_adjectives())}
    for board in shipped_boards():
        topic = read_category(board.category)
        found |= {topic.text, topic.noun, topic.setting, read_adjective(board.adjective)}
        found |= {*board.shares, *taxonomy.members(taxonomy.meanings(topic))}
    return found


# Each step reads what those before it wrote.
STEPS = {
    "vectors": lambda: vectors.Vectors.build(texts()).save(vectors.PATH),
    "ranker": lambda: training.train(shipped_boards()).save(network.PATH),
    "deck": lambda: deck.DeckTable.build(ranker().forecast).save(deck.PATH),
    "blend": lambda: blend.fit_blend(
        shipped_boards(), network.Network.load(network.PATH), blend.model_name()
    ).save(blend.PATH),
}

if __name__ == "__main__":
    if set(sys.argv[1:]) - STEPS.keys():
        sys.exit(f"The steps are: {', '.join(STEPS)}")
    for name, step in STEPS.items():
        if name in (sys.argv[1:] or STEPS):
            print(name, flush=True)
            step()
