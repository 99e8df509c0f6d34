"""The table that phones join, and the games that it stores."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach(
    __name__, submod_attrs={"storage.games": ["StoredGames", "load_games"]}
)
