"""Koumeiden's scenario files, as the core asks for them."""

from ruleglass.core.files import Files
from ruleglass.core.schema import Document, Schema
from ruleglass.rulesets.koumeiden.battle import Battle
from ruleglass.rulesets.koumeiden.files.dump import dump_battle
from ruleglass.rulesets.koumeiden.files.keys import KoumeidenKeys
from ruleglass.rulesets.koumeiden.files.load import load_battle


class KoumeidenSchema(Schema[Battle, KoumeidenKeys]):
    model = KoumeidenKeys

    def load(self, model: KoumeidenKeys, files: Files) -> Battle:
        return load_battle(model, files)

    def dump(self, position: Battle, files: Files) -> Document:
        return dump_battle(position, files)

    def dump_alone(self, position: Battle) -> Document:
        return dump_battle(position, Files(), inline=True)

    def blank(self) -> Document:
        return {"grid": "square", "terrain": ["." * 16] * 12}
