"""Draws the tileset of the Diplomacy maps: maps/diplomacy/provinces.png and provinces.tsx.

A province is a patch of one tile, so land and sea each come in several shades.
"""

from pathlib import Path

from PIL import Image, ImageColor, ImageDraw

FOLDER = Path(__file__).resolve().parents[1] / "maps" / "diplomacy"
WIDTH, HEIGHT, SIDE, SCALE = 28, 32, 16, 8
SHADES = {
    "land": ["#7C808A", "#8B8674", "#748A7A", "#8C7A7A", "#757F96", "#877A90"],
    "sea": ["#14283B", "#183450", "#153A47", "#202F52"],
    "impassable": ["#363A43"],
}


def hexagon(colour: str) -> Image.Image:
    width, height, rise = WIDTH * SCALE, HEIGHT * SCALE, (HEIGHT - SIDE) * SCALE // 2
    corners = [
        (width // 2, 0),
        (width, rise),
        (width, height - rise),
        (width // 2, height),
        (0, height - rise),
        (0, rise),
    ]
    red, green, blue = ImageColor.getrgb(colour)[:3]
    edge = (round(red * 0.88), round(green * 0.88), round(blue * 0.88))
    image = Image.new("RGBA", (width, height), (*edge, 0))
    draw = ImageDraw.Draw(image)
    draw.polygon(corners, fill=colour)
    draw.line([*corners, corners[0]], fill=edge, width=SCALE * 3 // 2, joint="curve")
    return image.resize((WIDTH, HEIGHT), Image.Resampling.BOX)


def main() -> None:
    tiles = [(ground, colour) for ground, colours in SHADES.items() for colour in colours]
    sheet = Image.new("RGBA", (WIDTH * len(tiles), HEIGHT))
    for index, (_, colour) in enumerate(tiles):
        sheet.paste(hexagon(colour), (index * WIDTH, 0))
    sheet.save(FOLDER / "provinces.png", optimize=True)
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<tileset version="1.8" name="provinces" tilewidth="{WIDTH}" tileheight="{HEIGHT}"'
        f' tilecount="{len(tiles)}" columns="{len(tiles)}">',
        f' <image source="provinces.png" width="{sheet.width}" height="{HEIGHT}"/>',
        *(f' <tile id="{index}" type="{ground}"/>' for index, (ground, _) in enumerate(tiles)),
        "</tileset>\n",
    ]
    (FOLDER / "provinces.tsx").write_text("\n".join(lines), "utf-8")


if __name__ == "__main__":
    main()
