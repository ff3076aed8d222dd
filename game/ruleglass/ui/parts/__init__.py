"""The parts of the window, a module each. Each draws from the `App` and calls it back."""
