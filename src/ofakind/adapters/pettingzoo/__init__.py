"""Both games as PettingZoo environments (the turn-based AEC interface)."""

from typing import Any

try:
    from pettingzoo import AECEnv
    from pettingzoo.utils import OrderEnforcingWrapper
except ImportError as error:
    raise ImportError("this needs PettingZoo: pip install 'ofakind[pettingzoo]'") from error

from .three_by_three import ThreeByThreeEnv
from .three_of_a_kind import ThreeOfAKindEnv

__all__ = ["ThreeByThreeEnv", "ThreeOfAKindEnv", "env", "three_of_a_kind_env"]


def env(players: int = 4, **options: Any) -> AECEnv:
    """A `ThreeByThreeEnv` in PettingZoo's usual wrapper."""
    return OrderEnforcingWrapper(ThreeByThreeEnv(players, **options))


def three_of_a_kind_env(players: int = 4, **options: Any) -> AECEnv:
    """A `ThreeOfAKindEnv` in PettingZoo's usual wrapper."""
    return OrderEnforcingWrapper(ThreeOfAKindEnv(players, **options))
