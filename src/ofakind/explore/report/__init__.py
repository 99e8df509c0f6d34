"""One HTML file about a run or a saved game, which needs no network."""
