"""Playing one game of any kind, and its record."""
