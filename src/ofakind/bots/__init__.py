"""Players. A bot sees views and public events, never the state or the seed of a game."""
