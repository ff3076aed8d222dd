"""The nouns that every game shares. Knows no game and no pygame."""
