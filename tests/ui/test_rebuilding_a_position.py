"""A Koumeiden player rebuilds a position from their own game, to see whom the enemy will hit."""

from tests.ui.driver import Driver


def test_a_figure_from_the_real_game_changes_the_enemys_target():
    window = Driver("koumeiden")
    window.key("ctrl n")
    window.drag("Infantry", (3, 4))
    window.drag("Archer", (3, 6))
    window.click("Enemy")
    window.drag("Chariot", (6, 5))
    assert (window.decision.actor.id, window.decision.action.attack) == ("chariot", "infantry")

    window.click("Pin damage…")
    window.draw()  # A dialog finds its height in its first frame.
    window.click("Amount")
    window.key("ctrl a")
    window.type("5")
    window.click("Apply")
    assert window.decision.action.attack == "archer"
