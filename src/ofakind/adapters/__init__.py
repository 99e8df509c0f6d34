"""Three-by-Three for other toolkits, as extras: `adapters.pettingzoo`, `adapters.openspiel`."""

from ofakind.adapters.observations import encode, unpack

__all__ = ["encode", "unpack"]
