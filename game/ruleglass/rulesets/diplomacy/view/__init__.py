"""How the game reads, looks and is edited."""
