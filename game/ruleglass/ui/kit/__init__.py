"""A small immediate-mode layer. Controls are drawn each frame, and leave zones for input."""
