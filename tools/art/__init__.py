"""The drawings in the shipped tilesets. Lengths are pixels from the centre of a cell."""
