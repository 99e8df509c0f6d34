"""The games for other toolkits, each an extra: Gymnasium, PettingZoo, OpenSpiel and TextArena."""

from ofakind.adapters.observations import encode, unpack

__all__ = ["encode", "unpack"]
