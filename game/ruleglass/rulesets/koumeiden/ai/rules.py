"""The AI's rules that have no figure: the rungs of its ladder, and its reasons for a zero."""

from ruleglass.core.rule import Rule, Source

TARGET_RETREATED = Rule(
    "target_retreated",
    "Its target has retreated",
    "If the target of its policy has retreated, the policy becomes attack.",
    Source("lines 23-24", "方针目标已撤退"),
    "{finding}",
)
CONFUSED = Rule(
    "confused",
    "It is confused",
    "A confused unit neither moves nor acts.",
    Source("line 25", "混乱"),
    "{statuses}",
)
LOW_TROOPS = Rule(
    "low_troops",
    "It is low on troops",
    "At 20% of its troops, or 40% for an officer, a unit that does not hold is drawn to recover.",
    Source("lines 27-28", "兵数过低"),
    "{troops} of {max_troops} ≤ {percent}%{unless}",
)
SEEK_COMMANDER = Rule(
    "seek_commander",
    "Fall back on the commander",
    "A low unit approaches its own commander, if there is a way.",
    Source("lines 29-31", "可达自家主将"),
    "{finding}",
)
ADVANCE_IN_CONTACT = Rule(
    "advance_in_contact",
    "Advance, in contact",
    "With a target and in contact, it is pulled towards the target and scores the tiles.",
    Source("lines 40-42", "前往目标"),
    "{finding}",
)
ADVANCE = Rule(
    "advance",
    "Approach the goal",
    "It approaches its target or destination, if there is a way.",
    Source("lines 44-47", "可达目标"),
    "{finding}",
)
FLEE_IN_CONTACT = Rule(
    "flee_in_contact",
    "Flee, in contact",
    "As an advance in contact, but it weighs no attack and no strategy.",
    Source("lines 11-13", "逃向目标", "that it otherwise follows the case for advance"),
    "{finding}",
)
FLEE = Rule(
    "flee",
    "Flee to the goal",
    "As an advance, but it weighs no attack and no strategy.",
    Source("lines 11-13", "逃向目标/目的地", "that it otherwise follows the case for advance"),
    "{finding}",
)
HOLD = Rule(
    "hold",
    "Hold its ground",
    "It may not move, so it scores only its own tile.",
    Source("lines 52-53", "禁止移动"),
    "Score its own tile",
)
DEFEND_IN_CONTACT = Rule(
    "defend_in_contact",
    "Defend, in contact",
    "A defender that is in contact scores the tiles.",
    Source("lines 55-56", "防御"),
    "{finding}",
)
DEFEND_WAITS = Rule(
    "defend_waits",
    "Defend: wait",
    "A defender that is not in contact stays.",
    Source("lines 57-58", "停在原地"),
    "No tile is scored",
)
SEARCH_IN_CONTACT = Rule(
    "search_in_contact",
    "Search, in contact",
    "The default search: a unit that is in contact scores the tiles.",
    Source("lines 73-74", "搜索缺省进攻目标"),
    "{finding}",
)
SEARCH_APPROACH = Rule(
    "search_approach",
    "Approach the nearest enemy",
    "The default search: out of contact, it approaches the nearest enemy that it has a way to.",
    Source("lines 75-77", "最近的敌军", "that nearest means by path cost, then by roster order"),
    "{finding}",
)
SEARCH_STAYS = Rule(
    "search_stays",
    "Nobody to look for",
    "The default search: with no way to any enemy, it stays.",
    Source("lines 78-79", "不动"),
    "No tile is scored",
)
NOTHING_SCORES = Rule(
    "nothing_scores",
    "No tile scores above 0",
    "If no tile scores above 0, the unit neither moves nor acts.",
    Source("lines 108-109", "w_max"),
    "It neither moves nor acts",
)

EARLIER_SCORE = Rule(
    "earlier_score",
    "First score",
    "When a low unit goes on to its policy, its first scores become the pulls.",
    Source("lines 94, 107", "权重表"),
    "scored while low on troops",
    "Pull",
    "low_troops_then_policy",
)
OWN_TERRAIN = Rule(
    "own_terrain",
    "Terrain",
    "A terrain of the scenario's own has the weight that its row gives.",
    detail="{terrain}",
    layer="Terrain",
)
RESERVED = Rule(
    "reserved",
    "Reserved",
    "The destination of its target scores 0, so that it is not blocked.",
    Source("lines 39, 105-106", "逃向目的地"),
    "{name} is heading here",
)

OCCUPIED = Rule(
    "occupied",
    "Another unit stands there",
    "A tile that holds another unit is not scored.",
    Source("line 95", "无其他人"),
    "{name}",
)
MAY_NOT_MOVE = Rule(
    "may_not_move",
    "It holds its ground",
    "On hold, the move range is the unit's own tile.",
    Source("lines 52-53", "禁止移动"),
    "its policy is hold",
)
ZOC_FORGOTTEN = Rule(
    "zoc_forgotten",
    "Past a zone of control",
    "The search forgets that this unit ignores zones of control.",
    Source("line 240", "越过判断"),
    "it could go there, but plans as if it could not",
    setting="search_obeys_zoc",
)

FLEEING = Rule(
    "fleeing",
    "It is fleeing",
    "A fleeing unit weighs no attack and no strategy.",
    Source("line 13", "逃向"),
    "its policy is flee",
)

BANNED = Rule(
    "banned",
    "Not on this difficulty",
    "Easy and normal never use certain strategies.",
    Source("lines 151-157", "简单模式, 普通模式"),
    "never used on {difficulty}",
    setting="difficulty",
)
NOT_CLEVER_ENOUGH = Rule(
    "not_clever_enough",
    "Not clever enough",
    "A strategy needs at least an even chance of success.",
    Source("lines 159-168", "智力"),
    "{factor} × {intelligence} < 2 × {theirs}",
)
NOT_NEEDED = Rule(
    "not_needed",
    "Its need is not met",
    "A strategy weighs 0 on a target that does not meet its need.",
    Source("lines 158-211", "计算目标策略权重"),
    "{because}",
)
RAISE_REFUSED = Rule(
    "raise_refused",
    "The raise is refused",
    "A stage of 0 or 1 is raised only on hard, and a civil unit's attack never.",
    Source("lines 184-186", "未弱化"),
    "{because}",
)
SP_REFUSED = Rule(
    "sp_refused",
    "No SP for this one",
    "SP is never restored to the caster itself or to a supply corps.",
    Source("lines 181-182", "物资队"),
    "{name}",
)
REFRESH_UNUSED = Rule(
    "refresh_unused",
    "Refresh weighs 0",
    "As shipped, Refresh always weighs 0.",
    Source("lines 211-212", "回归"),
    "it is never used",
    setting="refresh_never_used",
)
FREE_SP = Rule(
    "free_sp",
    "Thinking restored SP",
    "Each time a strategy that restores SP is weighed, its target really gains the SP.",
    Source("line 229", "策略回复"),
    "{name} gains it for free",
    setting="scoring_restores_sp",
)

ALL = tuple(each for each in list(globals().values()) if isinstance(each, Rule))
