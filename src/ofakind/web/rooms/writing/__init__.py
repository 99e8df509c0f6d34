"""3 of a Kind at the table."""
