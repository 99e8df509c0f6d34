"""Do small local models agree more with a copy of themselves when they are told to coordinate?

Two copies play the 2-player challenge on fixed prompts, twice, with no history and no re-asks.
That gives four separate answers to each prompt, and so six pairs. An invalid reply is a blank,
which matches nothing. They sample, as at a temperature of 0 two copies agree without trying; but
only at 0.3, as at 0.7 the smaller model hardly ever agrees.
"""

import random
from itertools import combinations, product

import pandas as pd

from experiments.common import arguments, save
from ofakind import Matcher, Tournament
from ofakind.games.three_of_a_kind import default_adjectives, default_categories

MODELS = ("HuggingFaceTB/SmolLM2-135M-Instruct", "HuggingFaceTB/SmolLM2-360M-Instruct")
ROUNDS = 10


def fixed_prompts(rounds):
    """Cards drawn at random, with none twice."""
    rng = random.Random(0)
    adjectives = rng.sample(default_adjectives(), 3 * rounds)
    categories = rng.sample(default_categories(), rounds)
    return [[category, *adjectives[3 * n : 3 * n + 3]] for n, category in enumerate(categories)]


def self_play(model, coordinate, prompts):
    """A row for each prompt: the four answers, and the share of their pairs that match."""
    bot = f"llm[model={model},temperature=0.3,history=0,reasks=0,coordinate={coordinate}]"
    rules = {"prompts": prompts, "rounds": len(prompts)}
    run = Tournament("three-of-a-kind", table=[bot, bot], games=2, rules=rules, matcher="lexical")
    answers, matcher = run.run(jobs=1).answers, Matcher("lexical")
    for (category, adjective), rows in answers.groupby(["category", "adjective"], sort=False):
        written = rows.answer.tolist()
        same = [matcher.judge(a, b, category).match for a, b in combinations(written, 2)]
        yield {
            "model": model.split("/")[1],
            "told": coordinate,
            "category": category,
            "adjective": adjective,
            "agreement": sum(same) / len(same),
            "invalid": written.count("") / len(written),
            "answers": " | ".join(written),
        }


if __name__ == "__main__":
    args = arguments(__doc__).parse_args()
    prompts, models = fixed_prompts(ROUNDS), MODELS
    if args.quick:
        prompts, models = prompts[:1], models[:1]
    settings = product(models, (True, False))
    rows = [row for setting in settings for row in self_play(*setting, prompts)]
    save(pd.DataFrame(rows), "llm_coordination", args)
