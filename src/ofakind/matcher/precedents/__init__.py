"""What the rulings decide or imply about answers that may be written another way."""

from ofakind.matcher.precedents.book import Contradiction
from ofakind.matcher.precedents.precedents import Precedents

__all__ = ["Contradiction", "Precedents"]
