"""Square and hex grids, path finding and Tiled files."""
