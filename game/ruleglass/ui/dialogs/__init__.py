"""What opens over the window, one at a time."""
