"""Can small local models remember where a card was shown?

Each position is from its own game between two random players, in the third to sixth turn. One card
is out, and a twin that was shown in an earlier turn lies within reach, outside the player's own
hand. A bot is right if it reveals that twin. `history=0` is the control, which was never told, and
`memory` shows that the question can be answered.
"""

from itertools import count, islice

import pandas as pd

from experiments.common import arguments, save
from experiments.language_models.coordination import MODELS
from ofakind import ThreeByThree
from ofakind.bots.registry import make_bot
from ofakind.bots.seekers import Memory, RandomSeeker

POSITIONS = 36


def position(seed):
    """The first such position in a game, if any: its events, its view and the right reveals."""
    game, player, memory, events = ThreeByThree(2, seed, turn_limit=6), RandomSeeker(), Memory(), []
    player.start(0, 2, seed)
    while not game.over:
        view = game.view()
        if (
            game.turn >= 2
            and len(view.shown) == 1
            and (card := view.shown[0].card) not in view.hand
        ) and (twins := [r for r in view.reveals if memory.cards.get(view.place(r)) == card]):
            return events, view, twins
        for event in game.apply(player.reveal(view)):
            events.append(event)
            memory.observe(event)
    return None


def is_right(name, events, view, twins):
    bot = make_bot(name, "three-by-three")
    bot.start(view.seat, view.players, 0)
    for event in events:
        bot.observe(event)
    return bot.act(view) in twins


if __name__ == "__main__":
    args = arguments(__doc__).parse_args()
    positions = list(islice(filter(None, map(position, count())), 2 if args.quick else POSITIONS))
    bots = {"memory": "memory"}
    for model in MODELS[: 1 if args.quick else None]:
        name = model.split("/")[1]
        bots |= {
            name: f"llm[model={model}]",
            f"{name}, no history": f"llm[model={model},history=0]",
        }
    chance = sum(len(twins) / len(view.reveals) for _, view, twins in positions) / len(positions)
    rows = [
        {"bot": label, "right": sum(is_right(bot, *each) for each in positions)}
        for label, bot in bots.items()
    ]
    save(pd.DataFrame(rows).assign(positions=len(positions), chance=chance), "llm_recall", args)
