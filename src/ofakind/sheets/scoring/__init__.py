"""Scoring a sheet, and showing the result."""
