"""`ruleglass inspect`: what was read from a Tiled map."""

from collections import Counter
from pathlib import Path
from typing import Any

import click

from ruleglass.board.tiled import read_map
from ruleglass.board.tilemap import ImageLayer, Layer, TileLayer, TileMap, Tileset, lookup
from ruleglass.cli.options import json_option
from ruleglass.cli.output import for_each_file, print_json, print_table, say
from ruleglass.core.text import visible

Facts = dict[str, Any]


def map_facts(tilemap: TileMap) -> Facts:
    """Where Tiled's JSON has a key for something, that key is used."""
    grid, layout = tilemap.grid, tilemap.layout
    width, height = tilemap.stated_size or (grid.width, grid.height)
    tile_width, tile_height, side = tilemap.stated_tile or (
        layout.tile_width,
        layout.tile_height,
        layout.hex_side,
    )
    stagger = {"staggeraxis": grid.stagger_axis, "staggerindex": grid.stagger_index}
    return {
        "orientation": tilemap.orientation,
        "width": width,
        "height": height,
        "tilewidth": tile_width,
        "tileheight": tile_height,
        "infinite": tilemap.infinite,
        **({} if grid.shape == "square" else stagger),
        **({"hexsidelength": side} if grid.shape == "hex" else {}),
        "bounds": [*grid.origin, *grid.cell(grid.size - 1)],
        "properties": tilemap.properties,
        "layers": [_layer_facts(each, tilemap) for each in tilemap.layers],
        "tilesets": [_tileset_facts(each) for each in tilemap.tilesets],
        "units": [
            {
                "name": each.name,
                "class": each.class_name,
                "at": list(each.cell),
                "properties": each.properties,
            }
            for each in tilemap.units
        ],
        "warnings": list(tilemap.warnings),
    }


def _layer_facts(layer: Layer, tilemap: TileMap) -> Facts:
    facts: Facts = {"name": layer.name, "visible": layer.visible}
    if isinstance(layer, ImageLayer):
        return facts | {"type": "imagelayer", "image": layer.image and str(layer.image.path)}
    if not isinstance(layer, TileLayer):
        return facts | {"type": "objectgroup", "objects": len(layer.objects)}
    width, (left, top) = tilemap.grid.width, tilemap.grid.origin
    xs = [left + x for x in range(width) if any(layer.cells[x::width])]
    ys = [
        top + y for y in range(tilemap.grid.height) if any(layer.cells[y * width : (y + 1) * width])
    ]
    return facts | {
        "type": "tilelayer",
        "non_empty_cells": len(layer.cells) - layer.cells.count(0),
        "bounds": [xs[0], ys[0], xs[-1], ys[-1]] if xs else None,
    }


def _tileset_facts(tileset: Tileset) -> Facts:
    tiles = tileset.tiles.values()
    stated = (lookup(tile.properties, "terrain") or tile.class_name for tile in tiles)
    return {
        "name": tileset.name,
        "firstgid": tileset.first_gid,
        "source": tileset.source and str(tileset.source),
        "tiles": tileset.count if tileset.image else len(tiles),
        "terrain": dict(Counter(str(each) for each in stated if each)),
    }


def _headline(facts: Facts) -> str:
    left, top, right, bottom = facts["bounds"]
    words = [facts["orientation"], f"{facts['width']}×{facts['height']} cells"]
    if facts["infinite"]:
        words[1] = f"infinite, with cells from [{left}, {top}] to [{right}, {bottom}]"
    if "staggeraxis" in facts:
        lines = "columns" if facts["staggeraxis"] == "x" else "rows"
        words.append(f"{facts['staggerindex']} {lines} shifted")
    return ", ".join([*words, f"tiles of {facts['tilewidth']}×{facts['tileheight']} pixels"])


def _print_facts(file: str, facts: Facts) -> None:
    print(f"{visible(file)}: {_headline(facts)}")
    tables: dict[tuple[str, ...], list[tuple[object, ...]]] = {
        ("Layer, lowest first", "Holds"): [
            (each["name"], _holds(each)) for each in facts["layers"]
        ],
        ("Tileset", "Tiles", "Terrain or class"): [
            (each["name"], each["tiles"], ", ".join(each["terrain"]) or "none")
            for each in facts["tilesets"]
        ],
        ("Unit", "Class", "At", "Properties"): [
            (each["name"], each["class"], each["at"], _listed(each["properties"]))
            for each in facts["units"]
        ],
        ("Map property", "Value"): list(facts["properties"].items()),
    }
    for headings, rows in tables.items():
        if rows:
            print()
            print_table(headings, rows)
    for warning in facts["warnings"]:
        say(f"warning: {file}: {warning}")


def _listed(properties: Facts) -> str:
    return ", ".join(f"{key}={value}" for key, value in properties.items())


def _holds(layer: Facts) -> str:
    if layer["type"] == "imagelayer":
        words = f"the image {Path(layer['image']).name}" if layer["image"] else "no image"
    else:
        count, noun = (
            (layer["objects"], "object")
            if "objects" in layer
            else (layer["non_empty_cells"], "tile")
        )
        words = f"{count} {noun}{'' if count == 1 else 's'}"
    return words if layer["visible"] else f"{words} (hidden)"


@click.command("inspect", epilog="Example: ruleglass inspect my-map.tmx --json")
@click.argument("maps", nargs=-1, required=True, metavar="MAP...")
@json_option
def command(maps: tuple[str, ...], as_json: bool) -> None:
    """Show what was read from a Tiled map."""

    def inspect(file: str) -> None:
        facts = map_facts(read_map(Path(file)))
        if as_json:
            print_json({"file": file, **facts})
            return
        _print_facts(file, facts)
        if len(maps) > 1:
            print()

    for_each_file(maps, as_json, inspect)
