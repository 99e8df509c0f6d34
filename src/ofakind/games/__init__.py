"""The rules of both games. Nothing here knows of bots, models or files of answers."""
