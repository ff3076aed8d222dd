"""The reason for each result of a movement phase, from the strengths that decided it."""

from ruleglass.rulesets.diplomacy.play.legality import Result
from ruleglass.rulesets.diplomacy.play.movement import Movement
from ruleglass.rulesets.diplomacy.play.orders import CONVOY, MOVE, SUPPORT, hold

Finding = tuple[str, str]
"""A verdict and its reason."""


def movement_results(movement: Movement) -> list[Result]:
    """One for each unit."""
    results = []
    for province, unit in movement.units.items():
        order = movement.orders.get(province) or hold(unit)
        find = {MOVE: _of_move, SUPPORT: _of_support, CONVOY: _of_convoy}.get(order.verb, _of_hold)
        verdict, reason = find(movement, province)
        if dislodged := movement.is_dislodged(province):
            reason = "; ".join(filter(None, [reason, _dislodgement(movement, province)]))
        results.append(Result(unit.power, order, verdict, reason, dislodged))
    return results


def _resistance(movement: Movement, attacker: str) -> int:
    end = movement.ends[attacker]
    face_to_face = movement.is_head_to_head(attacker)
    return movement.strength(end) if face_to_face else movement.hold_strength(end)


def _dislodgement(movement: Movement, province: str) -> str:
    attacker = movement.arrivals[province]
    odds = f"{movement.attack_strength(attacker)} against {_resistance(movement, attacker)}"
    return f"dislodged by {movement.units[attacker]}, {odds}"


def _of_hold(movement: Movement, province: str) -> Finding:
    if movement.is_dislodged(province):
        return "", ""
    attackers = [each for each in movement.attackers.get(province, ()) if movement.has_path(each)]
    names = " and ".join(str(movement.units[each]) for each in attackers)
    return (
        "",
        f"holds against {names}, at strength {movement.strength(province)}" if names else "holds",
    )


def _of_move(movement: Movement, start: str) -> Finding:
    end, units = movement.ends[start], movement.units
    if not movement.has_path(start):
        return "no convoy", _broken_convoy(movement, start)
    attack = movement.attack_strength(start)
    stays = end in units and not movement.has_moved(end)
    rivals = [each for each in movement.attackers[end] if each != start]
    rival = max(rivals, key=movement.prevent_strength, default="")
    prevent = movement.prevent_strength(rival) if rival else 0
    if movement.has_moved(start):
        how = "arrives by convoy" if start in movement.fleets else "arrives"
        if stays:
            odds = f"{attack} against {_resistance(movement, start)}"
            return "", f"{how} and dislodges {units[end]}, {odds}"
        return "", f"{how} before {units[rival]}, {attack} against {prevent}" if prevent else how
    if not attack:
        return "bounce", f"a power cannot dislodge its own {units[end]}"
    resistance = _resistance(movement, start)
    foe, against = (end, resistance) if attack <= resistance else (rival, prevent)
    unused = (
        " (no power's support counts against itself)" if attack < movement.strength(start) else ""
    )
    return "bounce", f"bounced with {units[foe]}, {attack} against {against}{unused}"


def _broken_convoy(movement: Movement, army: str) -> str:
    fleets = movement.fleets[army]
    if army in movement.paradoxes:
        return "its convoy is part of a paradox, and so fails"
    if not movement.board.can_carry(army, movement.ends[army], fleets):
        return "no unbroken line of fleets is ordered to carry it"
    sunk = [movement.board.name(each) for each in fleets if movement.is_dislodged(each)]
    return f"its convoy is broken in {' and '.join(sunk)}"


def _mismatch(movement: Movement, other: str) -> Finding:
    order = movement.orders.get(other)
    doing = f"moves to {order.to}" if order and order.verb == MOVE else "does not move"
    return "void", f"{movement.units[other]} {doing}"


def _of_support(movement: Movement, supporter: str) -> Finding:
    other = movement.board.province_of[movement.orders[supporter].other]
    if supporter not in movement.supporters.get(other, ()):
        return _mismatch(movement, other)
    if cutter := movement.cutter(supporter):
        return "cut", f"support cut by {movement.units[cutter]}"
    return "", "support given"


def _of_convoy(movement: Movement, fleet: str) -> Finding:
    order = movement.orders[fleet]
    army = order.other
    if movement.ends.get(army) != order.to:
        return _mismatch(movement, army)
    if army not in movement.fleets:
        return "void", f"{movement.units[army]} goes by land"
    if movement.is_dislodged(fleet):
        return "disrupted", ""
    if not movement.has_path(army):
        return "no convoy", _broken_convoy(movement, army)
    return "", f"carries {movement.units[army]}"
