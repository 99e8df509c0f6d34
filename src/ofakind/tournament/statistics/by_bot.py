"""What a run says of each bot apart from its games: its parameters, and its model's replies."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd


def parameters(settings: Mapping[str, Any]) -> pd.DataFrame:
    """A row for each bot, and a column for each parameter that any has."""
    rows = {name: bot["parameters"] for name, bot in settings["bots"].items()}
    table = pd.DataFrame(list(rows.values()), index=pd.Index(list(rows), name="bot"))
    mixed = [key for key in table if pd.api.types.infer_dtype(table[key]).startswith("mixed")]
    return table.assign(**{str(key): table[key].map(str, na_action="ignore") for key in mixed})


def replies(calls: Iterable[Mapping[str, Any]]) -> pd.DataFrame:
    """Each bot's calls, the share that it could not use, and the moves that it then made up."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for call in calls:
        counts[call["bot"]].update(
            calls=1, invalid=bool(call["invalid"]), fallbacks=call["fallback"]
        )
    table = pd.DataFrame.from_dict(counts, orient="index")
    return table.assign(invalid_rate=table["invalid"] / table["calls"]) if counts else table
