"""The folder of a server: a journal for each game, and the tables that follow from them."""
