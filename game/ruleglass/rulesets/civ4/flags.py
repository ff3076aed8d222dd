"""Where the game, its mods and the wiki's page part ways."""

from ruleglass.core.flags import Flag
from ruleglass.core.rule import Source
from ruleglass.core.ruleset import Preset

LAND_TEST_USES_BROKER = Flag(
    "land_test_uses_broker",
    True,
    "bug",
    "Land test uses the broker",
    "It should compare with the enemy",
    flipped="A brokered peace is refused at 2.5 times the enemy's land, as the wiki says.",
    source=Source("SDK, CvTeamAI::AI_makePeaceTrade"),
    noticed_by="Our reading of the SDK; K-Mod removes the test",
    scenario="civ4/small-broker",
)
LONE_DOGPILER_ALWAYS_QUITS = Flag(
    "lone_dogpiler_always_quits",
    True,
    "bug",
    "Lone dogpiler always quits",
    "Even when it is winning",
    flipped="It also needs the enemy's value to be above half its own, as in K-Mod.",
    source=Source("SDK, CvTeamAI::AI_doWar", "便乗参戦"),
    noticed_by="K-Mod, which changes it",
    scenario="civ4/free-way-out",
)
OVERSIZED_PAYMENT_SINKS_DEAL = Flag(
    "oversized_payment_sinks_deal",
    True,
    "bug",
    "Big payment sinks the deal",
    "A tech or city may overshoot",
    flipped="A tech or city must fit the gap, whoever pays.",
    source=Source("SDK, CvPlayerAI::AI_doPeace"),
    noticed_by="AdvCiv, which limits the size in both directions",
    scenario="civ4/too-generous",
)
CAPITULATION_LEAD_IGNORES_SIZE = Flag(
    "capitulation_lead_ignores_size",
    True,
    "bug",
    "Surrender ignores size",
    "Always needs a lead of 40",
    flipped="The lead needed is 10 for each of the loser's cities, up to 40.",
    source=Source("SDK, CvTeamAI::AI_surrenderTrade"),
    noticed_by="Better BTS AI, which changes it",
    scenario="civ4/too-small-to-surrender",
)
WIKI_STALEMATE_TEST = Flag(
    "wiki_stalemate_test",
    False,
    "reading",
    "Wiki's stalemate test",
    "One value is over twice the other",
    flipped="Peace comes when one value is more than twice the other, and not when neither is.",
    source=Source("the wiki, peace without a deal", "彼我の差が2倍より大きい"),
    scenario="civ4/wiki-disagrees",
)
WIKI_DOGPILE_BONUS = Flag(
    "wiki_dogpile_bonus",
    False,
    "reading",
    "Wiki's dogpile bonus",
    "Applies with exactly one enemy",
    flipped="The values are raised by half when the target has one enemy, and not several.",
    source=Source("the wiki, endWarVal", "タイマン"),
    scenario="civ4/wiki-dogpile-bonus",
)
WIKI_PLAIN_FORMULA = Flag(
    "wiki_plain_formula",
    False,
    "reading",
    "Wiki's plain formula",
    "Any lead counts; no rounding",
    flipped="The power share is Q / (P + Q), any lead in power over an AI starts the reductions, "
    "and there is no Dagger step and no rounding.",
    source=Source("the wiki, endWarVal", "終戦値", "where it gives no size, the SDK's stands"),
    scenario="civ4/wiki-plain-formula",
)
WIKI_ALWAYS_WILLING = Flag(
    "wiki_always_willing",
    False,
    "reading",
    "Wiki's open door",
    "Nobody refuses to talk",
    flipped="The route with a deal opens after 10 turns for every leader.",
    source=Source("the wiki, peace with a deal", "取引を伴う処理"),
    scenario="civ4/wiki-always-willing",
)
AGGRESSIVE_AI = Flag(
    "aggressive_ai",
    False,
    "setting",
    "Aggressive AI",
    "The game option",
    flipped="A team with fewer endangered cities than its enemy values peace at a third.",
    source=Source("SDK, GAMEOPTION_AGGRESSIVE_AI", "攻撃的AI"),
    scenario="civ4/aggressive-ai",
)

_READINGS = (WIKI_STALEMATE_TEST, WIKI_DOGPILE_BONUS, WIKI_PLAIN_FORMULA, WIKI_ALWAYS_WILLING)
FLAGS = (
    LAND_TEST_USES_BROKER,
    LONE_DOGPILER_ALWAYS_QUITS,
    OVERSIZED_PAYMENT_SINKS_DEAL,
    CAPITULATION_LEAD_IGNORES_SIZE,
    *_READINGS,
    AGGRESSIVE_AI,
)


def _preset(title: str, as_wiki: bool) -> Preset:
    values = {flag.name: as_wiki for flag in _READINGS}
    return Preset(title, {**values, LAND_TEST_USES_BROKER.name: not as_wiki}, always_shown=True)


PRESETS = {"game": _preset("As the game", False), "wiki": _preset("As the wiki", True)}
