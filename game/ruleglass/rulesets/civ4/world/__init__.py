"""A small world of ours on a map, which produces the figures that the peace process reads."""
