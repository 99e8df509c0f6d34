"""Rebuild the matcher's files from data/. README.md says how long that takes."""

from pathlib import Path

from ofakind.language import facts, models
from ofakind.language.embeddings import embedder
from ofakind.matcher.labelled import pairs_in
from ofakind.matcher.learning import examples, training

HERE = Path(__file__).resolve().parent

if __name__ == "__main__":
    facts.save_vectors(embedder(models.DEFAULT_MODELS["embedding"]))
    known_cases = pairs_in(HERE.parents[1] / "tests" / "matcher" / "samples")
    classifier, table = training.build(held_out=known_cases)
    classifier.save(HERE / "classifier.npz")
    examples.save_examples(table)
