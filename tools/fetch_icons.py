"""Copy icons from game-icons.net into assets/icons.

    python tools/fetch_icons.py swordman cavalry
    python tools/fetch_icons.py --search horse

The icons come from the npm package @iconify-json/game-icons, which `npm` fetches once into the
user's cache. Each is a 512x512 SVG filled with "currentColor", so the window can tint it.
"""

import argparse
import difflib
import json
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import platformdirs

PACKAGE = "@iconify-json/game-icons@1.2.4"
ICONS = Path(__file__).resolve().parent.parent / "assets" / "icons"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="512" height="512" viewBox="0 0 512 512">'


def cached_package() -> Path:
    cache = platformdirs.user_cache_path("ruleglass-tools", ensure_exists=True)
    archive = cache / (PACKAGE.lstrip("@").replace("/", "-").replace("@", "-") + ".tgz")
    if not archive.exists():
        npm = shutil.which("npm") or sys.exit("Install npm: it fetches the icons.")
        subprocess.run([npm, "pack", "--silent", PACKAGE], cwd=cache, check=True)
    return archive


def icon_bodies() -> dict[str, str]:
    with tarfile.open(cached_package()) as archive:
        listing = archive.extractfile("package/icons.json")
        assert listing is not None
        return {name: icon["body"] for name, icon in json.load(listing)["icons"].items()}


def main() -> int:
    parser = argparse.ArgumentParser(description="Copy game-icons.net icons into assets/icons.")
    parser.add_argument("names", nargs="+", metavar="NAME")
    parser.add_argument("--search", action="store_true", help="list the icons with NAME in them")
    arguments = parser.parse_args()
    bodies = icon_bodies()
    if arguments.search:
        print(*(name for name in bodies if any(word in name for word in arguments.names)))
        return 0
    for name in arguments.names:
        if name in bodies:
            (ICONS / f"{name}.svg").write_bytes(f"{SVG}{bodies[name]}</svg>\n".encode())
        else:
            nearest = ", ".join(difflib.get_close_matches(name, bodies, n=5)) or "none"
            print(f"There is no icon {name}. Nearest: {nearest}.", file=sys.stderr)
    return 0 if bodies.keys() >= set(arguments.names) else 1


if __name__ == "__main__":
    sys.exit(main())
