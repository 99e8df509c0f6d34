"""Standings with their intervals, and the sequential test."""
