"""Cut the fonts in assets/fonts down from the full Inter and Noto Sans CJK. Needs fonttools.

    python tools/subset_fonts.py INTER_FOLDER NotoSansCJK-Regular.ttc [TEXT_FILE...]

The CJK font keeps the characters it has now, and gains every one in the text files.
"""

import argparse
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from fontTools import subset  # type: ignore[import-untyped]
from fontTools.ttLib import TTFont  # type: ignore[import-untyped]

FONTS = Path(__file__).resolve().parent.parent / "assets" / "fonts"
CJK_FONT = FONTS / "NotoSansCJK-Subset.otf"
SIMPLIFIED_CHINESE_FACE = 2
WEIGHTS = ("Regular", "Medium", "SemiBold", "Bold")

INTER_BLOCKS = (
    (0x0020, 0x052F),  # Latin, accents, Greek, Cyrillic
    (0x1E00, 0x1EFF),  # Vietnamese
    (0x2000, 0x23FF),  # punctuation, currency, arrows, maths, keyboard signs
    (0x25A0, 0x27FF),  # shapes, stars, ticks
    (0xFFFD, 0xFFFD),
)
CJK_BLOCKS = (
    (0x2460, 0x2473),  # circled numbers
    (0x3000, 0x30FF),  # punctuation, kana
    (0x3131, 0x3163),  # hangul letters
    (0xFF01, 0xFFE6),  # full-width and half-width forms
)
# Each national standard lists its common characters first: its codec, and their lead bytes.
COMMON_ROWS = (("gb2312", 0xB0, 0xD7), ("euc_jp", 0xB0, 0xCF), ("euc_kr", 0xB0, 0xC8))
THREE_KINGDOMS = (
    "懿谡謖郃惇瑜逊遜禅禪璋瓒瓚绍紹嵩儁彧攸诩詡昱晔曄褚韦韋邈琰祎禕琬懋晁淳蒯邓鄧阚闞恪瑾"
    "岱嶷袁麋糜竺廖雍闿获獲祝融丕叡睿邺鄴郿沔渭涪雒绵綿夔荆荊兖兗冀豫幽陇隴祁斜濡彝猇颍潁"
    "貂蝉蟬傕汜奂翊韶桓琮琦毓弩戟骑騎辎輜寨砦垒壘关關赵趙张張刘劉孙孫吴吳诸諸黄黃庞龐统統"
    "云雲马馬飞飛备備权權吕呂辽遼许許乐樂进進颜顏鲁魯肃肅宁寧兴興维維达達将將军軍战戰国國"
)


def in_blocks(blocks: Iterable[tuple[int, int]]) -> set[int]:
    return {code for first, last in blocks for code in range(first, last + 1)}


def common_characters() -> Iterator[str]:
    for codec, first, last in COMMON_ROWS:
        for lead in range(first, last + 1):
            for trail in range(0xA1, 0xFF):
                with suppress(UnicodeDecodeError):
                    yield bytes((lead, trail)).decode(codec)


def cut(font: TTFont, codes: set[int], features: list[str], target: Path) -> None:
    options = subset.Options(
        layout_features=features, hinting=False, name_IDs=["*"], notdef_outline=True
    )
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=codes)
    cutter.subset(font)
    font.save(target)
    print(f"{target.name}: {len(font.getBestCmap())} characters, {target.stat().st_size} bytes")


def main() -> None:
    parser = argparse.ArgumentParser(description="Remake the fonts in assets/fonts.")
    parser.add_argument("inter", type=Path, help="the folder that holds Inter-Regular.otf")
    parser.add_argument("noto", type=Path, help="NotoSansCJK-Regular.ttc")
    parser.add_argument("texts", type=Path, nargs="*", help="files whose characters to add")
    arguments = parser.parse_args()

    for weight in WEIGHTS:
        name = f"Inter-{weight}.otf"
        features = ["kern", "mark", "mkmk", "ccmp", "tnum"]
        cut(TTFont(arguments.inter / name), in_blocks(INTER_BLOCKS), features, FONTS / name)

    text = THREE_KINGDOMS + "".join(common_characters())
    text += "".join(path.read_text(encoding="utf-8") for path in arguments.texts)
    codes = in_blocks(CJK_BLOCKS) | in_blocks([(0x20, 0x7E)]) | set(map(ord, text))
    if CJK_FONT.exists():
        codes |= set(TTFont(CJK_FONT).getBestCmap())
    cut(TTFont(arguments.noto, fontNumber=SIMPLIFIED_CHINESE_FACE), codes, [], CJK_FONT)


if __name__ == "__main__":
    main()
