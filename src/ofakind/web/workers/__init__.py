"""Processes that do the slow work, so that the server answers at once."""
