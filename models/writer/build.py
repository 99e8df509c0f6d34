"""Rebuild the writers' models from data/ and ProtoQA. Name some of the steps to run only those."""

import argparse
from functools import cache
from pathlib import Path

from protoqa import training_boards

from ofakind.bots.writers import blend
from ofakind.bots.writers.ranker import associations, deck, network, taxonomy, training, vectors
from ofakind.bots.writers.ranker.boards import DIALECTS, shipped_boards
from ofakind.bots.writers.ranker.evidence import Witness
from ofakind.bots.writers.ranker.knowledge import Knowledge
from ofakind.bots.writers.ranker.ranking import Ranker, ranker
from ofakind.bots.writers.ranker.wording import read_adjective, read_category, scale_words

HIDDEN, EPOCHS = (48, 24), 10
FOR_RANKER = 2000  # of people's boards with no adjective, beside all the few that have one
FOR_BLEND = 320  # of the ranker's boards, which start with those that have an adjective


@cache
def surveys(data: Path):
    """People's boards: all, those for the ranker, and associations that have not seen those."""
    boards = training_boards(data)
    lessons = [b for b in boards if b.adjective] + [b for b in boards if not b.adjective][
        :FOR_RANKER
    ]
    topics = [read_category(board.category) for board in boards]
    kinds = (taxonomy.members(taxonomy.meanings(read_category(b.category))) for b in lessons)
    vectors.encode([*{t.text for t in topics}.union(*kinds)])  # faster all at once
    hidden = set(lessons)
    rest = [board for board in boards if board not in hidden]
    return boards, lessons, associations.Associations.fit(rest, associations.common_answers(boards))


def build_vectors(data: Path) -> None:
    """All that the ranker embeds to answer a prompt whose category and adjective it knows."""
    found = {*scale_words(), *associations.common_answers(training_boards(data))}
    for board in (board for dialect in DIALECTS for board in shipped_boards(dialect)):
        topic = read_category(board.category)
        found |= {topic.text, topic.noun, read_adjective(board.adjective)}
        found |= {*board.shares, *taxonomy.members(taxonomy.meanings(topic))}
    vectors.Vectors.build(found).save(vectors.PATH)


def build_associations(data: Path) -> None:
    boards, _, unseen = surveys(data)
    associations.Associations.fit(boards, unseen.answers).save(associations.PATH)


@cache
def examples(data: Path):
    """The network's examples, starting with people's boards in order."""
    _, lessons, people = surveys(data)
    witness = Witness(Knowledge(shipped_boards()), people)
    found = [training.example(witness, board) for board in lessons]
    known = [board for board in shipped_boards() if not training.kept_for_test(board)]
    return [*found, *training.hidden_examples(known, people)]


def build_ranker(data: Path) -> None:
    network.Network.fit(examples(data), HIDDEN, EPOCHS).save(network.PATH)


def build_decks(_: Path) -> None:
    for dialect in DIALECTS:
        deck.DeckTable.build(ranker(dialect).forecast).save(deck.table_path(dialect))


def build_blend(data: Path) -> None:
    _, lessons, people = surveys(data)
    # A network that had seen these boards would look better than it is, and be trusted too much.
    unseen = network.Network.fit(examples(data)[FOR_BLEND:], HIDDEN, EPOCHS)
    source = Ranker(shipped_boards(), people, unseen)
    # `focal` asks its model only about prompts that the data does not hold.
    new = [
        b for b in lessons[:FOR_BLEND] if not source.knowledge.answering(b.category, b.adjective)
    ]
    blend.fit_blend(source, new, blend.model_name()).save(blend.PATH)


# Each step reads what those before it wrote.
STEPS = {
    "vectors": build_vectors,
    "associations": build_associations,
    "ranker": build_ranker,
    "decks": build_decks,
    "blend": build_blend,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the public data; see experiments/README.md")
    parser.add_argument("steps", nargs="*", help=", ".join(STEPS))
    args = parser.parse_args()
    if set(args.steps) - STEPS.keys():
        parser.error(f"the steps are: {', '.join(STEPS)}")
    for name, step in STEPS.items():
        if name in (args.steps or STEPS):
            print(name, flush=True)
            step(args.data)
