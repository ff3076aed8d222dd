"""The AI again, as plainly and slowly as it can be written: an oracle for the quick one.

It shares only the tables with the product, and reads a scenario document with an inline map.
"""

import tomllib
from importlib.resources import files
from math import inf
from types import SimpleNamespace

TABLES = tomllib.loads((files("ruleglass.rulesets.koumeiden") / "tables.toml").read_text("utf-8"))
MOVERS = ["foot", "horse", "climber", "wagon"]
RANK_BONUS = {"generic": 0, "officer": 6, "commander": 10}
CURES = {"confused": 32, "drain": 31, "attack_slowed": 27, "move_slowed": 26}
SUBTLE = {"drain_sp", "attack_down", "defense_down", "confuse", "slow_attack"}
HARMFUL = SUBTLE | {"damage", "slow_move", "seal"}
BLANK = {"rank": "generic", "policy": "attack", "statuses": (), "attack_stage": 0}
BLANK |= {"defense_stage": 0, "target": None, "destination": None, "acted": False}
BLANK |= dict.fromkeys(["civil", "support", "tamer", "catapult", "refuses_sp", "ignores_zoc"])


def _unit(keys):
    figures = BLANK | TABLES["classes"][keys["class"]] | keys
    figures = {"troops": figures["max_troops"], "sp": figures["max_sp"]} | figures
    return SimpleNamespace(**figures | {"at": tuple(keys["at"]), "kind": keys["class"]})


def _at_most(unit, percent):
    return 100 * unit.troops <= percent * unit.max_troops


def _is_low(unit):
    return _at_most(unit, 20 if unit.rank == "generic" else 40)


def _area(around, counts):
    return 10 * sum(map(counts, around)) if around else -4


class Model:
    """`document` must give every switch and the difficulty."""

    def __init__(self, document):
        by_symbol = {row["symbol"]: row for row in TABLES["terrain"].values()}
        rows = enumerate(document["terrain"])
        self.ground = {(x, y): by_symbol[each] for y, row in rows for x, each in enumerate(row)}
        self.is_hex, self.rain = document["grid"] == "hex", document["weather"] == "rain"
        self.flags = SimpleNamespace(**document["flags"])
        self.hard = self.flags.difficulty == "hard"
        self.units = [_unit(each) for each in document["units"]]
        own = [each for each in self.units if each.side == document["active"] and not each.acted]
        self.me = min(own, key=lambda u: 0 if "heal" in self.ground[u.at] else 2 - _is_low(u))
        self.start, self.others = self.me.at, [each for each in self.units if each is not self.me]
        self.enemies = [each for each in self.units if each.side != self.me.side]
        self.pull, self.scores, self.gains = dict.fromkeys(self.ground, 0), {}, {}
        self.best, self.action, self.reserved = 0, (self.start, None, None, None), None

    def distance(self, a, b):
        if not self.is_hex:
            return abs(a[0] - b[0]) + abs(a[1] - b[1])
        across, down = (a[0] - a[1] // 2) - (b[0] - b[1] // 2), a[1] - b[1]
        return max(abs(across), abs(down), abs(across + down))

    def costs(self, start, entry, may_leave=lambda tile: True):
        found, todo = {start: 0}, [start]
        for tile in todo:
            x, y = tile
            for beyond in [(x + i, y + j) for i in (-1, 0, 1) for j in (-1, 0, 1)]:
                is_step = beyond in self.ground and self.distance(tile, beyond) == 1
                if (
                    is_step
                    and may_leave(tile)
                    and (total := found[tile] + entry(beyond)) < found.get(beyond, inf)
                ):
                    found[beyond] = total
                    todo.append(beyond)
        return found

    def entry(self, tile):
        return self.ground[tile]["cost"][MOVERS.index(self.me.moves_as)] or inf

    def path_cost(self, start, goal):
        return self.costs(start, lambda t: 1 if t == goal else self.entry(t)).get(goal, inf)

    def move_range(self):
        me, blocked = self.me, {each.at for each in self.enemies}
        is_free = me.ignores_zoc and not self.flags.search_obeys_zoc
        found = self.costs(
            me.at,
            lambda tile: inf if tile in blocked else self.entry(tile),
            lambda t: is_free or t == me.at or all(self.distance(t, at) > 1 for at in blocked),
        )
        budget = 0 if me.policy == "hold" else me.move // (1 + ("move_slowed" in me.statuses))
        return {tile: cost for tile, cost in found.items() if cost <= budget}

    def covers(self, unit, a, b):
        return unit.range[0] <= self.distance(a, b) <= unit.range[1]

    def beside(self, unit):
        return [u for u in self.units if u.side == unit.side and self.distance(u.at, unit.at) == 1]

    def decide(self):
        me, by_id = self.me, {each.id: each for each in self.units}
        if me.target and me.target not in by_id:
            me.policy, me.target = "attack", None
        self.reach = self.move_range()
        taken, shortcut = {each.at for each in self.others}, self.flags.threat_map_shortcut
        self.candidates = [tile for tile in self.ground if tile in self.reach.keys() - taken]
        self.contact = any(
            self.covers(enemy if shortcut else me, enemy.at, tile)
            for enemy in self.enemies
            for tile in (self.reach if shortcut else self.candidates)
        )
        if "confused" not in me.statuses:
            falls_back = _is_low(me) and me.policy != "hold"
            if falls_back:
                self.fall_back()
            if not falls_back or self.flags.low_troops_then_policy:
                self.follow_policy(by_id.get(me.target))
        to, attack, strategy, target = self.action
        return {
            "actor": me.id,
            "action": {"to": list(to), "attack": attack, "strategy": strategy, "target": target},
            "sp_gains": self.gains,
            "candidates": [{"at": list(at), "score": n} for at, n in self.scores.items()],
        }

    def fall_back(self):
        for tile, terrain in self.ground.items():
            self.pull[tile] += 50 * ("heal" in terrain)
        chiefs = [u.at for u in self.units if u.rank == "commander" and u.side == self.me.side]
        self.head_for(chiefs[0]) if chiefs else self.search()

    def follow_policy(self, target):
        policy = self.me.policy
        if policy == "attack":
            self.search()
        elif policy == "hold" or (policy == "defend" and self.contact):
            self.score()
        elif policy != "defend":
            goal = target.at if target else tuple(self.me.destination)
            if target and target.destination and not target.target:
                self.reserved = tuple(target.destination)
            self.spread(goal, [20, 10, 9] if target and self.contact else [10, 9])
            self.score() if target and self.contact else self.head_for(goal)

    def search(self):
        costs = {each.at: self.path_cost(self.start, each.at) for each in self.enemies}
        if self.contact:
            self.score()
        elif min(costs.values(), default=inf) < inf:
            self.head_for(min(costs, key=costs.get))

    def head_for(self, goal):
        if self.path_cost(self.start, goal) == inf:
            self.search()
            return
        if goal in self.reach:
            self.spread(goal, [20, 10, 9])
        else:
            way = min(self.candidates, key=lambda t: (self.path_cost(t, goal), self.reach[t]))
            self.spread(way, [10, 9])
        self.score()

    def spread(self, centre, rings):
        by_distance = dict(enumerate(rings[:1] if self.me.catapult else rings))
        for tile in self.candidates:
            self.pull[tile] += by_distance.get(self.distance(tile, centre), 0)

    def score(self):
        me = self.me
        for tile in self.candidates:
            me.at, attacks, spells = tile, [], []
            if me.policy != "flee":
                reached = [each for each in self.enemies if self.covers(me, tile, each.at)]
                attacks = [(self.attack(each), (each.id, None, None)) for each in reached]
                spells = list(self.spells())
            weight, deed = max([(0, (None,) * 3), *attacks, *spells], key=lambda each: each[0])
            gate = self.start if self.flags.gate_bonus_from_start else tile
            score = self.pull[tile] + weight + self.ground[tile].get("weight", 0)
            score += 6 * (self.ground[gate]["symbol"] == "G")
            score += tile == self.start and all(each <= 0 for each, _ in attacks)
            score -= self.hard and bool(self.beside(me))
            self.pull[tile] = self.scores[tile] = score = 0 if tile == self.reserved else score
            if score > self.best:
                self.best, self.action = score, (tile, *deed)
        me.at = self.start

    def attack(self, target):
        me, cover = self.me, self.ground[target.at].get("cover", 0)
        attack = me.attack * (100 + 15 * me.attack_stage) // 100
        defense = target.defense * (100 + 15 * target.defense_stage) // 100
        damage = max(1, (attack - defense // 2) * (100 - cover) // 100)
        if damage >= target.troops:
            weight = 80 if target.tamer else 75
        elif 10 * damage > target.max_troops:
            weight = 20 if target.tamer else 16
        else:
            weight = 16 if _at_most(target, 40) else 10 * (me.policy == "attack" and not me.support)
        weight += 8 * (self.hard and "confused" in target.statuses)
        weight += weight and RANK_BONUS[target.rank]
        if me.civil and weight < 75:
            return 0
        weight += _area(self.beside(target), bool) if me.tamer else 0
        return weight - (self.hard and self.covers(target, target.at, me.at))

    def spells(self):
        me = self.me
        for name, row in TABLES["strategies"].items():
            if name not in me.strategies or "sealed" in me.statuses or row["sp"] > me.sp:
                continue
            spell = SimpleNamespace(**{"area": False, "element": None, "factor": inf} | row)
            for target in self.units:
                elements = self.ground[target.at].get("elements", ())
                if (
                    (spell.effect in HARMFUL) == (target.side != me.side)
                    and self.distance(me.at, target.at) <= spell.reach
                    and (spell.effect != "damage" or spell.element in elements)
                    and (spell.effect != "refresh" or target is not me)
                ):
                    yield self.spell(spell, target), (None, name, target.id)

    def spell(self, spell, target):
        no_fire = spell.element == "fire" and self.me.kind in ("infantry", "archer", "qiang")
        if self.flags.difficulty == "easy" and (spell.effect in SUBTLE or no_fire):
            return 0
        if spell.effect in ("ward", "seal") and not self.hard:
            return 0
        weight = (self.harm if spell.effect in HARMFUL else self.help)(spell, target)
        if weight is None or not (weight or self.flags.area_bonus_on_zero):
            return 0
        inverted = self.flags.fortify_area_inverted
        counts = {
            "heal": lambda unit: unit.troops < unit.max_troops,
            "attack_up": lambda unit: unit.attack_stage < 2,
            "defense_up": lambda unit: (unit.defense_stage == 2) == inverted,
        }
        weight += _area(self.beside(target), counts.get(spell.effect, bool)) if spell.area else 0
        return weight and weight + RANK_BONUS[target.rank]

    def harm(self, spell, b):
        if spell.factor * self.me.intelligence < 2 * b.intelligence:
            return 0
        if spell.effect == "damage":
            damage = max(1, spell.amount * (100 + self.me.intelligence - b.intelligence) // 100)
            damage = max(1, damage // 2) if "warded" in b.statuses else damage
            return 0 if spell.element == "fire" and self.rain else 80 if damage >= b.troops else 20

        def lacks(status):
            return status not in b.statuses and 100 * b.troops >= 40 * b.max_troops

        return {
            "drain_sp": 17 * (b.sp > 0),
            "attack_down": 18 * (b.attack_stage > -2),
            "defense_down": 19 * (b.defense_stage > -2),
            "confuse": 22 * lacks("confused"),
            "slow_attack": 23 * (lacks("attack_slowed") and b.attack_speed > 7),
            "seal": 24 * (lacks("sealed") and bool(b.civil)),
            "slow_move": 25 * lacks("move_slowed"),
        }[spell.effect]

    def help(self, spell, b):
        """None where the source returns at once."""
        itself = b is self.me
        match spell.effect:
            case "heal" if _at_most(b, 40):
                missing = b.max_troops - b.troops
                too_much = 3 * spell.amount >= 5 * missing and not self.flags.overheal_penalty_dead
                weight = 32 if spell.amount >= missing else 30
                return weight - 4 * too_much + 4 * _at_most(b, 20) + itself
            case "restore_sp" if b.max_sp and 100 * b.sp <= 40 * b.max_sp:
                missing = b.max_sp - b.sp
                weight = (30 if spell.amount >= missing else 28) + 4 * (5 * b.sp <= b.max_sp)
                if self.flags.scoring_restores_sp:
                    b.sp += min(missing, spell.amount)
                    self.gains[b.id] = self.gains.get(b.id, 0) + min(missing, spell.amount)
                too_much = 3 * spell.amount >= 5 * missing
                return None if itself or b.refuses_sp else weight - 4 * too_much
            case "attack_up" | "defense_up" if self.contact:
                is_attack = spell.effect == "attack_up"
                stage = b.attack_stage if is_attack else b.defense_stage
                if stage < 0:
                    return (29 if is_attack else 27) + 2 * (stage == -2) - itself
                if stage < 2:
                    refused = not self.hard or (is_attack and b.civil)
                    return None if refused else (12 if is_attack else 11) - itself
            case "cure":
                return [0, *(weight for each, weight in CURES.items() if each in b.statuses)][-1]
            case "ward":
                return 13 * (self.contact and "warded" not in b.statuses)
            case "refresh":
                return 28 * (b.acted and not self.flags.refresh_never_used)
        return 0
