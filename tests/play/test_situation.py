import pytest

from fallgui.core.errors import InputError
from fallgui.core.units import Quantity, Units
from fallgui.play.situation import SOMEONE, Situation
from tests.campaign.scenes import SAMPLE, body, edit, hps, named
from tests.systems.support import BY_ID

FIFTH, GURPS, RAMMING = BY_ID["dnd5e"], BY_ID["gurps"], BY_ID["ramming"]
ZANNA, RISWYNN, MERRIC, SHAVA = 1, 2, 3, 4


@pytest.fixture
def situation(campaign):
    return Situation(campaign)


def test_a_creature_keeps_its_own_inputs_and_the_tab_keeps_the_scene(situation, campaign, window):
    for name, value in (("dr", 3), ("surface", "soft"), ("height", Quantity(9, "m"))):
        situation.set(GURPS, name, value)
        situation.settle()
    situation.look_at(SHAVA)
    situation.remember()
    again = Situation(window())
    zanna, shava = again.values(GURPS, named(campaign, "Zanna")), again.values(GURPS)
    assert [(each["hp"], each["dr"], each["surface"]) for each in (zanna, shava)] == [(32, 3, "soft"), (38, 0, "soft")]
    assert again.values(FIFTH)["height"] == (9, "m")


def test_a_drag_is_shown_at_once_and_stored_as_one_step(situation, campaign):
    for most in (20, 10, 30):
        situation.set(FIFTH, "max_hp", most)
    assert (body(situation.focus), hps(campaign)) == ((30, 30, 0), SAMPLE)
    situation.settle()
    assert hps(campaign)["Zanna"] == 30
    campaign.undo()
    assert body(named(campaign, "Zanna")) == (32, 32, 0)


def test_an_edit_that_follows_an_unsettled_one_does_not_lose_it(situation, campaign):
    situation.set(FIFTH, "hp", 20)
    situation.set(FIFTH, "level", 9)
    situation.look_at(SHAVA)
    situation.set(FIFTH, "level", 7)
    situation.settle()
    assert (
        named(campaign, "Zanna").all_figures["hp"],
        named(campaign, "Zanna").all_figures["level"],
        named(campaign, "Shava").all_figures["level"],
    ) == (20, 9, 7)


def test_a_drag_keeps_what_another_window_changes_meanwhile(situation, campaign, window):
    situation.set(FIFTH, "level", 9)
    edit(window(), "Zanna", "hp", 3)
    situation.settle()
    assert (named(campaign, "Zanna").all_figures["hp"], named(campaign, "Zanna").all_figures["level"]) == (3, 9)


def test_an_idle_window_does_not_put_back_the_default_height(window):
    busy, idle = Situation(window()), Situation(window())
    busy.height = Quantity(70, "ft")
    busy.remember()
    idle.look_at(SHAVA)
    idle.remember()
    again = Situation(window())
    assert (again.height, again.focus.name) == ((70, "ft"), "Shava")


def test_hp_above_the_maximum_are_refused_in_the_party_and_raise_it_for_someone(situation, window):
    with pytest.raises(InputError, match="32"):
        situation.set(FIFTH, "hp", 33)
    situation.look_at(SOMEONE)
    situation.set(FIFTH, "hp", 2000)
    situation.set(FIFTH, "resistant", True)
    situation.remember()
    values = Situation(window()).values(FIFTH)
    assert (values["hp"], values["max_hp"], values["resistant"]) == (2000, 2000, True)


def test_who_falls(situation):
    def fallers(system):
        return [each.name for each in situation.fallers(system)]

    assert (fallers(FIFTH), fallers(RAMMING)) == (list(SAMPLE), ["Zanna"])
    situation.choose([RISWYNN, SHAVA])
    assert (fallers(FIFTH), situation.focus.name) == (["Riswynn", "Shava"], "Riswynn")
    situation.aim_at(FIFTH, SHAVA)
    assert (fallers(FIFTH), fallers(GURPS)) == (["Riswynn"], ["Riswynn", "Shava"])
    situation.choose([])
    assert fallers(FIFTH) == ["Someone"]


def test_a_deleted_focus_or_target_gives_way(situation, campaign):
    situation.look_at(MERRIC)
    situation.aim_at(FIFTH, SHAVA)
    campaign.delete(MERRIC)
    campaign.delete(SHAVA)
    assert (situation.focus.name, situation.target(FIFTH)) == ("Zanna", None)


def test_a_hazard_brings_back_its_scene_and_changes_no_creature(situation, campaign):
    situation.set(GURPS, "surface", "water")
    situation.height = Quantity(40, "ft")
    setup = situation.setup(GURPS)
    for name, value in (("surface", "soft"), ("height", Quantity(5, "yd")), ("dr", 3)):
        situation.set(GURPS, name, value)
    situation.settle()
    situation.load(GURPS, setup, with_faller=False)
    values = situation.values(GURPS)
    assert (values["surface"], values["height"], values["dr"]) == ("water", (40, "ft"), 3)


def test_a_change_of_units_goes_by_the_grid_and_comes_back(situation):
    situation.set_units(Units.METRES)
    assert situation.height == (9, "m")
    situation.set_units(Units.FEET)
    assert situation.height == (30, "ft")
