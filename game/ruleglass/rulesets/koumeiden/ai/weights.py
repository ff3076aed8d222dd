"""Every figure that the AI adds up. Each is both a rule, to show, and a setting, to tune."""

from dataclasses import dataclass
from typing import Any

from ruleglass.core.flags import Flag, Flags
from ruleglass.core.rule import Rule, Source
from ruleglass.core.trace import Term


@dataclass(frozen=True)
class Weight:
    rule: Rule
    flag: Flag[int]

    def term(self, flags: Flags, times: int = 1, /, **values: Any) -> Term:
        return Term(self.rule, flags[self.flag] * times, values)


ALL: list[Weight] = []


@dataclass(frozen=True)
class _Family:
    """Weights that share a title in a tile's sum, a layer of the overlay and an original term."""

    title: str
    layer: str
    term: str

    def __call__(
        self, name: str, figure: int, line: int, label: str, detail: str, ours: str = ""
    ) -> Weight:
        """`label` says when it applies, and `detail` words one case of it."""
        source, setting = Source(f"line {line}", self.term, ours), f"weight_{name}"
        rule = Rule(name, self.title, f"{label}.", source, detail, self.layer, setting)
        title = name.replace("_sp", "_SP").replace("_", " ")
        flag = Flag(
            setting,
            figure,
            title=title[0].upper() + title[1:],
            description=label,
            source=source,
            group="Weights",
            bounds=(-1000, 1000),
        )
        ALL.append(Weight(rule, flag))
        return ALL[-1]


_pull = _Family("Pull", "Pull", "设置范围权重")
_AWAY = "{distance} from {centre}"
PULL_RECOVERY = _Family("Recovery", "Pull", "可回复地形")(
    "pull_recovery", 50, 28, "Recovery terrain, for a low unit", "it can heal in the {terrain}"
)
PULL_TARGET = _pull("pull_target", 20, 41, "Around its target, when in contact", _AWAY)
PULL_GOAL = _pull("pull_goal", 10, 44, "Around its goal otherwise", _AWAY)
PULL_IN_RANGE = _pull("pull_in_range", 20, 83, "Around a goal that it can move to", _AWAY)
PULL_ON_THE_WAY = _pull("pull_on_the_way", 10, 85, "Around the tile nearest a far goal", _AWAY)

_terrain = _Family("Terrain", "Terrain", "地形权重")
TERRAIN = {
    name: _terrain(name, figure, 100, f"Standing in a {name}", "{terrain}")
    for name, figure in {"barracks": 4, "village": 5, "fort": 6, "pass": 7, "castle": 8}.items()
}
GATE = _Family("Gate", "Gate", "城门")("gate", 6, 100, "Being at a gate", "{where}")
STAY = _Family("Stay", "Stay", "原地")(
    "stay", 1, 102, "Its own tile, with nothing to attack", "its own tile, with no attack"
)
CROWDING = _Family("Crowding", "Crowding", "四周有友军")(
    "crowding", -1, 104, "On hard, a tile next to an ally", "next to {name}", "which tile is meant"
)

_attack = _Family("Attack", "Action", "计算目标攻击权重")
_KILLS = "{damage} kills: it has {troops}"
_HEAVY = "{damage} is over 10% of {max_troops}"
_TROOPS = "it has {troops} of {max_troops}"
ATTACK_KILLS = _attack("attack_kills", 75, 119, "An attack that kills", _KILLS)
ATTACK_KILLS_TAMER = _attack("attack_kills_tamer", 80, 119, "An attack that kills a tamer", _KILLS)
ATTACK_HEAVY = _attack("attack_heavy", 16, 121, "Damage over 10% of full troops", _HEAVY)
ATTACK_HEAVY_TAMER = _attack("attack_heavy_tamer", 20, 121, "Over 10% of a tamer's troops", _HEAVY)
ATTACK_WEAKENED = _attack("attack_weakened", 16, 123, "A light blow at 40% troops or less", _TROOPS)
ATTACK_DECLINED = _attack(
    "attack_declined",
    0,
    125,
    "A light blow, if support or not on attack",
    "{damage} is too light for {who}",
)
ATTACK_LIGHT = _attack(
    "attack_light", 10, 124, "Any other light blow", "a light blow of {damage}", "the figure"
)
CONFUSED_TARGET = _Family("Confused", "Action", "混乱")(
    "confused_target", 8, 127, "On hard, attacking a confused unit", "{name} is confused"
)
COMMANDER = _Family("Commander", "Action", "主将")(
    "commander", 10, 129, "The target is a commander", "{name}"
)
OFFICER = _Family("Officer", "Action", "武将")(
    "officer", 6, 129, "The target is an officer", "{name}"
)
CIVIL_THRESHOLD = _Family("Civil", "Action", "文官")(
    "civil_threshold",
    75,
    130,
    "A civil unit drops attacks that weigh less",
    "{weight} is below {threshold}: it attacks only to kill",
)
EXPOSED = _Family("Exposed", "Action", "能被攻击到")(
    "exposed",
    -1,
    135,
    "On hard, attacking from the target's range",
    "in {name}'s range",
    "that it means the target's range",
)

_area = _Family("Area", "Action", "策略影响权重")
AREA_ALONE = _area("area_alone", -4, 142, "Nobody is next to the target", "{name} stands alone")
AREA_EACH = _area(
    "area_each", 10, 145, "Each neighbour that counts", "{count} of {around} next to {name}"
)

_strategy = _Family("Strategy", "Action", "计算目标策略权重")
_STAGE = "its stage is {stage}"
DAMAGE_KILLS = _strategy("damage_kills", 80, 160, "A strategy that kills", _KILLS)
DAMAGE = _strategy("damage", 20, 160, "Fire, water or earth", "{damage} damage")
DRAIN_SP = _strategy("drain_sp", 17, 162, "Draining an enemy's SP", "it has {sp} SP")
ATTACK_DOWN = _strategy("attack_down", 18, 164, "Lowering an enemy's attack", _STAGE)
DEFENSE_DOWN = _strategy("defense_down", 19, 166, "Lowering an enemy's defense", _STAGE)
CONFUSE = _strategy("confuse", 22, 169, "Confusing an enemy", "confuses {name}")
SLOW_ATTACK = _strategy("slow_attack", 23, 171, "Slowing a fast attacker", "slows {name}'s attack")
SEAL = _strategy("seal", 24, 173, "Sealing a civil unit", "seals {name}")
SLOW_MOVE = _strategy("slow_move", 25, 175, "Slowing an enemy's movement", "slows {name}")
ATTACK_UP = _strategy("attack_up", 12, 188, "On hard, raising a sound attack", _STAGE)
DEFENSE_UP = _strategy("defense_up", 11, 190, "On hard, raising a sound defense", _STAGE)
ATTACK_BACK_UP = _strategy("attack_back_up", 29, 193, "Raising a lowered attack", _STAGE)
DEFENSE_BACK_UP = _strategy("defense_back_up", 27, 195, "Raising a lowered defense", _STAGE)
LOWEST_STAGE = _Family("Lowest stage", "Action", "↓↓")(
    "lowest_stage", 2, 197, "More for a raise from stage -2", _STAGE
)
RAISE_ITSELF = _Family("Itself", "Action", "对自己使用")(
    "raise_itself", -1, 199, "Raising its own stage", "its own stage"
)
CURES = {
    "confused": _strategy("cure_confused", 32, 202, "Curing confusion", "it is confused"),
    "drain": _strategy("cure_drain", 31, 204, "Curing drain", "it is losing troops"),
    "attack_slowed": _strategy(
        "cure_attack_slowed", 27, 206, "Curing a slowed attack", "its attack is slowed"
    ),
    "move_slowed": _strategy(
        "cure_move_slowed", 26, 208, "Curing slowed movement", "its movement is slowed"
    ),
}
WARD = _strategy("ward", 13, 210, "Warding, when in contact", "wards {name}")
REFRESH = _strategy(
    "refresh", 28, 212, "Refresh, once its bug is mended", "{name} has acted", "the figure"
)

_restore = _Family("Strategy", "Action", "策略回复权重")
_oversized = _Family("Oversized", "Action", "回复值")
_urgent = _Family("Urgent", "Action", "策略回复权重")
_COVERS = "{amount} covers the {missing} missing"
_PART = "{amount} of the {missing} missing"
_TOO_MUCH = "{amount} for only {missing}"
HEAL_FULLY = _restore("heal_fully", 32, 222, "A heal that fills the troops", _COVERS)
HEAL_PARTLY = _restore("heal_partly", 30, 221, "A heal that does not", _PART, "the figure")
HEAL_OVERSIZED = _oversized("heal_oversized", -4, 224, "A heal of 5/3 the wound or more", _TOO_MUCH)
HEAL_URGENT = _urgent("heal_urgent", 4, 226, "Healing at 20% troops or less", "{left} of {most}")
SP_FULLY = _restore("restore_sp_fully", 30, 231, "Restoring all the missing SP", _COVERS)
SP_PARTLY = _restore("restore_sp_partly", 28, 228, "Restoring part of the SP", _PART)
SP_OVERSIZED = _oversized(
    "restore_sp_oversized",
    -4,
    233,
    "5/3 of the missing SP or more",
    _TOO_MUCH,
    "that it means the missing SP",
)
SP_URGENT = _urgent("restore_sp_urgent", 4, 235, "Restoring at 20% SP or less", "{left} of {most}")
HEAL_ITSELF = _Family("Itself", "Action", "对自己使用")(
    "heal_itself", 1, 237, "Healing itself", "its own troops"
)
