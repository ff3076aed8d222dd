"""Ruleglass: see why a rule-based game AI did that, and what it would do if..."""
