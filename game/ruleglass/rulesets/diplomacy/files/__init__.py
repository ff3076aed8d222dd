"""Scenarios, saved games and random positions."""
