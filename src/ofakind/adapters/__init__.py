"""The games for other toolkits, as extras: `pettingzoo`, `openspiel` and `textarena`."""

from ofakind.adapters.observations import encode, unpack

__all__ = ["encode", "unpack"]
