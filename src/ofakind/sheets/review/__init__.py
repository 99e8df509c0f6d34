"""Putting close calls and owed style points to a person."""
