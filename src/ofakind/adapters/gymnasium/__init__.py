"""Thousands of tables of Three-by-Three as one Gymnasium vector environment."""

try:
    import gymnasium  # noqa: F401
except ImportError as error:
    raise ImportError("this needs Gymnasium: pip install 'ofakind[gymnasium]'") from error

from .environment import ThreeByThreeVectorEnv
from .observing import STATE

__all__ = ["STATE", "ThreeByThreeVectorEnv"]
