"""At what temperature do two `crowd` players agree as often as two people?

And how much of a bot's lead over `crowd` is left when real people take the other seats?
"""

import random
from collections import Counter

import numpy as np
import pandas as pd

from experiments.common import arguments, save
from experiments.writers.scoring import agreement, boards, ratio, seated, share
from ofakind.bots.writers.crowd import TEMPERATURE
from ofakind.games.three_of_a_kind import default_adjectives, default_categories

TEMPERATURES = sorted({0.5, 0.8, 1.0, TEMPERATURE})
PLAYERS, DECK_PROMPTS = 40, 300
NEAT = "typos=0,plurals=0,other_names=0"  # a survey's board has merged these away


def polls(prompts, temperature):
    """For each prompt, how many of the players meant each answer."""
    players = [seated(f"crowd[temperature={temperature},{NEAT}]", seed) for seed in range(PLAYERS)]
    return [Counter(player.answer(*prompt) for player in players) for prompt in prompts]


def agreeing(poll):
    """The share of pairs of players who agree."""
    return sum(count * (count - 1) for count in poll.values()) / (PLAYERS * (PLAYERS - 1))


def figure(name, above, below):
    return dict(zip((name, "low", "high"), ratio(above, below), strict=True))


def fit(survey):
    """People's agreement, and the crowd's at each temperature."""
    rng = random.Random(0)
    cards = default_categories(), default_adjectives()
    prompts = {
        "deck": [tuple(map(rng.choice, cards)) for _ in range(DECK_PROMPTS)],
        "survey": [board[:2] for board in survey],
    }
    found = {("people", "survey", None): [agreement(shares) for *_, shares in survey]}
    for name, asked in prompts.items():
        for heat in TEMPERATURES:
            found["crowd", name, heat] = list(map(agreeing, polls(asked, heat)))
    for (who, asked, heat), each in found.items():
        rate = figure("agreement", each, [1] * len(each))
        yield {"players": who, "prompts": asked, "temperature": heat, **rate}


def against_both(survey):
    """On the same prompts, each bot's ratio against `crowd` players and against people."""
    simulated = polls([board[:2] for board in survey], TEMPERATURE)
    rivals = {
        "crowd": [
            ({answer: count / PLAYERS for answer, count in poll.items()}, agreeing(poll))
            for poll in simulated
        ],
        "people": [(shares, agreement(shares)) for *_, shares in survey],
    }
    for bot, copies in (("focal", 1), ("embedding", 1), (f"crowd[{NEAT}]", PLAYERS)):
        writers = [seated(bot, PLAYERS + seed) for seed in range(copies)]
        written = [[writer.answer(*board[:2]) for writer in writers] for board in survey]
        for name, polled in rivals.items():
            shares, agreed = zip(*polled, strict=True)
            earned = [
                np.mean([share(answer, given) for answer in answers])
                for answers, given in zip(written, shares, strict=True)
            ]
            yield {"bot": bot.partition("[")[0], "rivals": name, **figure("ratio", earned, agreed)}


def main():
    args = arguments(__doc__, public_data=True).parse_args()
    survey = boards(args.data, "survey prompts")[: 6 if args.quick else None]
    save(pd.DataFrame(fit(survey)), "writer_crowd_fit", args)
    save(pd.DataFrame(against_both(survey)), "writer_shared_vocabulary", args)


if __name__ == "__main__":
    main()
