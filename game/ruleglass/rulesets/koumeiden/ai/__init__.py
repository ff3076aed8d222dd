"""The original AI. `decision` is the top of the source, and the other modules its procedures."""
