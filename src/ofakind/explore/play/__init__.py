"""People and bots at one table, in a terminal."""
