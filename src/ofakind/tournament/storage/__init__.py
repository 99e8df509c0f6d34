"""A run's folder, and the tables that are read from it."""
