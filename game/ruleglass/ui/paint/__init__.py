"""Drawing in points rather than pixels: colours, text, shapes and icons."""
