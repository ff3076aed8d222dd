"""The built-in games, a package each, which exports its `RULESET`."""

# In the order in which they are listed. Named here so that finding one imports no other.
GAMES = ("koumeiden", "hospital", "diplomacy", "civ4")
