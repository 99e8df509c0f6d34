"""Rebuild the writers' models from data/ and ProtoQA. Name some of the steps to run only those."""

import argparse
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from models.writer import adapter
from models.writer.protoqa import training_boards
from ofakind.bots.writers import blend, opinion
from ofakind.bots.writers.ranker import associations, deck, fitting, ranking, training, vectors
from ofakind.bots.writers.ranker.boards import AMERICAN, BRITISH, DIALECTS, shipped_boards
from ofakind.bots.writers.ranker.evidence import Witness
from ofakind.bots.writers.ranker.knowledge import Knowledge
from ofakind.bots.writers.ranker.wording import (
    NOT,
    opposite,
    read_adjective,
    read_category,
    scale_words,
)
from ofakind.language.vocabulary import Board, Source

HIDDEN, EPOCHS = (96, 48), 12
BLEND_HIDDEN, BLEND_EPOCHS = (16,), 60
ASSOCIATION_EPOCHS = 20
# One in so many model-written boards. On people's alone, the adapter gets worse at short prompts.
FOR_ADAPTER = {AMERICAN: 11, BRITISH: 3}

surveys = cache(training_boards)


def associate(written: list[Board], people: list[Board], epochs: int = ASSOCIATION_EPOCHS):
    return fitting.fit_associations([*written, *training.fit_to_write(people, written)], epochs)


@dataclass
class Fold:
    """Some of the boards, what is learned from them, and examples from the others."""

    written: list[Board]
    learned: associations.Associations
    asked: list[Board]  # people's, which it has not seen
    examples: list[fitting.Example]


@cache
def fold(data: Path, number: int) -> Fold:
    written, hidden = training.split(shipped_boards(), number)
    # The few with an adjective are the most like this game's prompts, so the folds share them all.
    asked = [board for board in surveys(data) if board.adjective][number :: training.FOLDS]
    asked += [board for board in surveys(data) if not board.adjective][number::10]
    learned = associate(written, without(surveys(data), asked))
    witness = Witness(Knowledge(written), learned)
    return Fold(written, learned, asked, [training.example(witness, b) for b in (*asked, *hidden)])


def without(boards: list[Board], others: list[Board]) -> list[Board]:
    left_out = set(others)
    return [board for board in boards if board not in left_out]


def fit_ranker(data: Path, folds: range):
    return fitting.fit_ranker([e for n in folds for e in fold(data, n).examples], HIDDEN, EPOCHS)


def fit_adapter(people: list[Board], path: Path) -> None:
    american, british = (
        [b for b in shipped_boards(dialect) if training.drawn(b, one_in)]
        for dialect, one_in in FOR_ADAPTER.items()
    )
    drawn = {AMERICAN: american + people, BRITISH: [b for b in british if b.source is Source.LIST]}
    adapter.build(drawn, path, opinion.model_name())


def build_vectors(data: Path) -> None:
    """All that the ranker embeds to answer a prompt whose category and adjective it knows."""
    boards = [board for dialect in DIALECTS for board in shipped_boards(dialect)]
    found = {a for b in (*boards, *training.fit_to_write(surveys(data), boards)) for a in b.shares}
    for topic in {read_category(board.category) for board in boards}:
        found |= {topic.text, topic.noun}
    for quality in {*scale_words(), *(read_adjective(board.adjective) for board in boards)}:
        found |= {end.removeprefix(NOT) for end in (quality, opposite(quality))}
    vectors.Vectors.build(found).save(vectors.PATH)


def build_associations(data: Path) -> None:
    associate(list(shipped_boards()), surveys(data)).save(associations.PATH)


def build_ranker(data: Path) -> None:
    fit_ranker(data, range(training.FOLDS)).save(ranking.PATH)


def build_decks(_: Path) -> None:
    for dialect in DIALECTS:
        deck.DeckTable.build(ranking.ranker(dialect).forecast).save(deck.table_path(dialect))


def build_adapter(data: Path) -> None:
    fit_adapter(surveys(data), opinion.PATH)


def build_blend(data: Path) -> None:
    """A part that had seen the blend's boards would look better than it is, and be over-trusted."""
    first = fold(data, 0)
    source = ranking.Ranker(
        first.written, first.learned, fit_ranker(data, range(1, training.FOLDS))
    )
    # `focal` asks its model only about prompts that the data does not hold.
    new = [b for b in first.asked if not source.knowledge.answering(b.category, b.adjective)]
    prompts = [(board.category, board.adjective) for board in new]
    with tempfile.TemporaryDirectory() as folder:
        fit_adapter(without(surveys(data), first.asked), path := Path(folder, "adapter.npz"))
        heard = opinion.ask(prompts, AMERICAN, opinion.model_name(), path)
    examples = []
    for board, prompt, endings in zip(new, prompts, heard, strict=True):
        found = blend.proposals(source, *prompt, endings)
        examples.append((found.features, training.true_shares(found.answers, board)))
    fitting.fit_ranker(examples, BLEND_HIDDEN, BLEND_EPOCHS).save(blend.PATH)


# Each step reads what those before it wrote.
STEPS = {
    "vectors": build_vectors,
    "associations": build_associations,
    "ranker": build_ranker,
    "decks": build_decks,
    "adapter": build_adapter,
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
