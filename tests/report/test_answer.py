import pytest

from fallgui.core.units import Units
from fallgui.report.answer import settings, summarise
from tests.systems.support import BY_ID


def summary(name, units=Units.FEET, **texts):
    return summarise(BY_ID[name], BY_ID[name].read(texts), units)


def needs(name, **texts):
    return [(need.roll, need.chance) for need in summary(name, **texts).needs]


@pytest.mark.parametrize(
    ("name", "texts", "headline"),
    [
        ("parker", {"height": "170"}, "16d6 + 1d2"),
        ("phb", {"height": "9"}, "No damage"),
        ("pf2e", {"height": "45"}, "22 damage"),
        ("gurps", {"height": "17"}, "4d"),
        ("dnd35", {"height": "100", "surface": "water"}, "6d6 + 2d3 nonlethal"),
        ("physics", {"height": "256", "vacuum": "on"}, "4 s"),
    ],
)
def test_headline(name, texts, headline):
    assert summary(name, **texts).headline == headline


def test_a_prospect_always_gives_down_and_dead():
    faller = summary("dnd5e", height="70", hp="32").odds["faller"]
    assert faller.damage == "avg 24.5 · 7 to 42"
    assert dict(faller.chances) == {"down": "6.1%", "dead": "0%", "prone": "100%"}


def test_nonlethal_damage_is_shown_apart():
    assert "plus avg 4 nonlethal" in summary("dnd35", height="100", surface="water").odds["faller"].damage


def test_the_thiefs_three_saves():
    assert needs("parker", height="170", dex="19") == [("d20 ≤ 3", "15%"), ("d20 ≤ 1", "5%"), ("cannot succeed", "")]


def test_a_bonus_is_counted_into_the_target():
    assert needs("dnd5e", reaction="liquid", check="3") == [("d20 ≥ 12", "45%")]
    assert needs("dnd5e", reaction="liquid", check="14") == [("cannot fail", "")]


def test_like_checks_are_counted():
    needs = summary("authentic", height="50", jump="on").needs
    assert needs == (("5 × Dex check", "d20 ≤ 10", "50% each", None, ""),)


def test_a_grapple_gives_its_chance():
    assert needs("ramming") == [("d20 beats d20", "47.5%")]
    assert needs("ramming", target_size="tiny") == [("d20 beats d20 with advantage", "30.9%")]


def test_an_attack_lists_its_faces():
    attack = summary("firearms", hit="attack", ac="15", attack_bonus="5", grazes="near").needs[0]
    assert attack.roll == "d20: 1–9 miss, 10–12 graze, 13–19 normal, 20 critical"


def test_a_save_against_the_damage_gives_its_range():
    assert needs("firearms", weapon="flintlock-pistol", edition="3.5") == [("d20 ≥ 2 to 12, by the damage", "")]


def test_only_checks_that_can_come_up_are_listed():
    assert needs("gurps", height="1") == []
    assert needs("gurps", height="17") == [("3d6 ≤ 10", "50%")]


def test_a_conversion_is_shown_only_where_it_applies():
    assert "3 m counts as 10 ft." in summary("dnd5e", height="3 m").remarks
    assert "17 m counts as 17 yd." in summary("gurps", height="17 m").remarks
    assert summary("authentic", height="10 ft", depth="3 m").remarks == ()


def test_facts_follow_the_gms_units():
    assert ("Impact speed", "39 m/s", "") in summary("physics", Units.METRES, height="256", vacuum="on").facts


def test_settings_leave_out_defaults_and_inputs_without_effect():
    system = BY_ID["authentic"]
    values = system.read({"surface": "scree", "depth": "5", "ground": "clear", "branches": "on"})
    assert settings(system, values) == ["Surface: Scree", "Through branches"]
