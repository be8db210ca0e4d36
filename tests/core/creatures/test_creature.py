"""One change to a game's creature holds for every rule, hazard and house rule, and for a target."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from fallgui.core.declared import figure
from fallgui.core.inputs import Number, Switch
from fallgui.report.answer import needs
from fallgui.systems.dnd5e import falling
from fallgui.systems.games import GAMES
from fallgui.systems.house import bases
from fallgui.systems.house.rule import HouseRule, RuleEffect, Save
from fallgui.systems.house.system import as_system


class Cursed(falling.Faller):
    curse: int = figure(Number("Curse", 0, 0, 9, help="It comes off every save."))
    stoneskin: bool = figure(Switch("Stoneskin", False, help="It takes 2 off any damage."))

    def bonus(self, test):
        return super().bonus(test) - (self.curse if test.is_save else 0)

    def reduced(self, damage, kind):
        return super().reduced(damage.minus("Stoneskin", 2) if self.stoneskin else damage, kind)


DND5E = GAMES["dnd5e"].systems[0]
CURSED = replace(DND5E, creature=Cursed, sheet=replace(DND5E.sheet, creature=Cursed))


def test_a_new_defence_works_for_the_faller_an_extra_and_the_target():
    plain = {"height": 10, "extra": 5, "onto": "medium", "target_save": -10}
    # Half of a d6 is 0, 1, 1, 2, 2 or 3, so 2 points less leave 1 point one time in six.
    odds = CURSED.odds(CURSED.given(**plain, stoneskin="on"))
    assert [each.damage.mean for each in odds.values()] == pytest.approx([1 / 6 + 3, 1.5])
    odds = CURSED.odds(CURSED.given(**plain, target_stoneskin="on"))
    assert [each.damage.mean for each in odds.values()] == pytest.approx([1.5 + 5, 1 / 6])


def test_a_penalty_reaches_every_save_and_no_check(monkeypatch):
    monkeypatch.setitem(bases.BASES, "dnd5e", CURSED)
    effect = RuleEffect("Winded", dc_by="number", save="Con", dc=15)
    system = as_system(HouseRule("Mine", base="dnd5e", save=Save("Dex", 15), effects=(effect,)), "house:mine")
    fall = system.given(avoid=15, extra=5, extra_dc=15, onto="medium", surface="water", curse=3, target_curse=2)
    assert {need.label: need.roll for need in needs(system, fall)} == {
        "Dex save to avoid it": "d20 ≥ 18",
        "Dex": "d20 ≥ 18",
        "Target's Dex save": "d20 ≥ 17",
        "Athletics or Acrobatics": "d20 ≥ 15",
        "Dex save against piercing": "d20 ≥ 18",
        "Faller: Con save against Winded": "d20 ≥ 18",
    }


def test_a_raging_creature_reaches_the_rule_as_raging():
    fall = DND5E.given(raging="on", onto="large", target_resistant="on")
    assert (fall.faller.raging, fall.faller.defences) == (True, ())
    assert (type(fall.target), fall.target.size, fall.target.raging) == (type(fall.faller), "large", False)
    assert fall.target.defences == (("bludgeoning", "resistant", 1),)


def test_mypy_checks_a_rule_against_its_own_creature(tmp_path):
    pytest.importorskip("mypy")
    root = Path(__file__).parents[3]
    source = (root / "fallgui/systems/ose.py").read_text(encoding="utf-8")
    wrong = source.replace("    notes=NOTES,", "    notes=NOTES,\n    caveat=lambda fall: str(fall.faller.monk_level),")
    (tmp_path / "wrong.py").write_text(wrong, encoding="utf-8")
    run = subprocess.run(
        [sys.executable, "-m", "mypy", tmp_path / "wrong.py"], cwd=root, capture_output=True, text=True
    )
    assert '"Creature" has no attribute "monk_level"' in run.stdout
