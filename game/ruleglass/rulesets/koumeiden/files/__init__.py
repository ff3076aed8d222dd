"""Scenario files: their keys, and the ways from those to a battle and back."""
