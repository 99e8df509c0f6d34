"""Rebuild the writers' vectors and ranker from data/. It takes about eight minutes on one core."""

from ofakind.bots.writers.ranker import network, training, vectors
from ofakind.bots.writers.ranker.evidence import LANDMARKS
from ofakind.bots.writers.ranker.knowledge import shipped_boards
from ofakind.bots.writers.ranker.wording import read_adjective, read_category
from ofakind.games.three_of_a_kind import default_adjectives


def texts() -> set[str]:
    """All that the ranker embeds to answer a prompt from the shipped decks."""
    found = {*LANDMARKS, *map(read_adjective, default_adjectives())}
    for board in shipped_boards():
        topic = read_category(board.category)
        found |= {topic.text, topic.noun, topic.setting, read_adjective(board.adjective)}
        found |= board.shares.keys()
    return found


if __name__ == "__main__":
    vectors.Vectors.build(texts()).save(vectors.PATH)
    training.train(shipped_boards()).save(network.PATH)
