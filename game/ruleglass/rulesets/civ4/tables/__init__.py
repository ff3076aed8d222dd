"""The game's own figures: leaders, techs and units."""
