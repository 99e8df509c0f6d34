"""When should the language model be asked, and when is a verdict sure?

Every figure is out of fold on the training pairs. The test split plays no part.
"""

import numpy as np
import pandas as pd

from experiments.common import arguments, save
from ofakind.matcher.answer_pair import AnswerPair
from ofakind.matcher.cascade import IN_DOUBT
from ofakind.matcher.classifier import load_classifier
from ofakind.matcher.labelled import shipped_pairs
from ofakind.matcher.learning.examples import shipped_examples
from ofakind.matcher.learning.training import fit
from ofakind.matcher.measuring.scores import balanced_accuracy, labels
from ofakind.matcher.rules.deciding import decide

RANGES = [(0.5, 0.5), (0.3, 0.7), (0.2, 0.9), (0.1, 0.95), IN_DOUBT]
BANDS = [(0.5, 0.5), (0.3, 0.7), (0.2, 0.8), (0.15, 0.85), (0.1, 0.9), (0.05, 0.95)]


def chances():
    """The training pairs, and their light and full probabilities or those of the deciding rules."""
    table, stages = shipped_examples(), load_classifier().stages
    found = table[["a", "b", "category"]].assign(
        **{name: fit(table, stages[name].features)[1] for name in ("light", "full")}
    )
    weighed = {row[:3]: row[3:] for row in found.itertuples(index=False)}
    for pair in shipped_pairs("train"):
        if (verdict := decide(AnswerPair.of(*pair.question))) is not None:
            weighed[pair.question] = verdict.probability, verdict.probability
    pairs = [pair for pair in shipped_pairs("train") if pair.question in weighed]
    light, full = np.array([weighed[pair.question] for pair in pairs]).T
    return pairs, light, np.where(np.isnan(full), light, full)


def main():
    args = arguments(__doc__).parse_args()
    pairs, light, full = chances()

    def cascade(low, high):
        asked = (low < light) & (light < high)
        return asked, np.where(asked, full, light)

    rows = []
    for low, high in RANGES:
        asked, chance = cascade(low, high)
        rows.append((low, high, asked.mean(), balanced_accuracy(pairs, chance >= 0.5)))
    columns = ["low", "high", "read", "balanced_accuracy"]
    save(pd.DataFrame(rows, columns=columns), "matcher_doubt", args)

    chance, rows = cascade(*IN_DOUBT)[1], []
    right = (chance >= 0.5) == labels(pairs)
    for low, high in BANDS:
        sure = (chance <= low) | (chance >= high)
        rows.append((low, high, sure.mean(), right[sure].mean()))
    save(pd.DataFrame(rows, columns=["low", "high", "sure", "sure_right"]), "matcher_band", args)


if __name__ == "__main__":
    main()
