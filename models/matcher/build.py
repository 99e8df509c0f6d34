"""Rebuild the matcher's files from data/. README.md says how long that takes."""

from pathlib import Path

from ofakind.language import facts, models
from ofakind.language.embeddings import embedder
from ofakind.matcher.learning import examples, training

if __name__ == "__main__":
    facts.save_vectors(embedder(models.DEFAULT_MODELS["embedding"]))
    classifier, table = training.build()
    classifier.save(Path(__file__).parent / "classifier.npz")
    examples.save_examples(table)
