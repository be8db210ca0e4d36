from fallgui.core.units import Quantity, Units
from fallgui.play.rolls.participant import SOMEONE
from fallgui.play.state.situation import Situation
from tests.campaign.scenes import SAMPLE, body, edit, hps
from tests.systems.support import BY_ID

FIFTH, GURPS, RAMMING = BY_ID["dnd5e"], BY_ID["gurps"], BY_ID["ramming"]
ZANNA, RISWYNN, MERRIC, SHAVA = 1, 2, 3, 4


def situation_of(campaign):
    return Situation(campaign, lambda: FIFTH)


def test_the_scene_is_stored_and_a_what_if_is_not(play, situation, campaign, window):
    for name, value in (("dr", 3), ("surface", "soft"), ("height", Quantity(9, "m"))):
        play.set_input(GURPS, name, value)
    assert situation.snapshot(GURPS).values["dr"] == 3
    campaign.settings.save()
    again = situation_of(window())
    assert [again.snapshot(GURPS).values[name] for name in ("hp", "dr", "surface")] == [32, 0, "soft"]
    assert again.snapshot(FIFTH).values["height"] == (9, "m")


def test_a_what_if_comes_back_from_wherever_it_was_dragged(play, situation, campaign):
    for name, value in (("hp", 150), ("hp", 20), ("max_hp", 10), ("max_hp", 30)):
        play.set_input(FIFTH, name, value)
    assert (body(situation.what_if.copy_of(situation.focus)), hps(campaign)) == ((20, 30, 0), SAMPLE)
    play.set_input(FIFTH, "max_hp", 32)
    play.set_input(FIFTH, "hp", 32)
    assert situation.what_if.copy_of(situation.focus) is situation.focus


def test_a_what_if_follows_its_creature_and_ends_with_the_highlight(play, situation, campaign):
    play.set_input(FIFTH, "raging", True)
    edit(campaign, "Zanna", "hp", 3)
    assert (situation.snapshot(FIFTH).values["hp"], situation.snapshot(FIFTH).values["raging"]) == (3, True)
    for id in (SHAVA, ZANNA):
        situation.look_at(id)
        assert not situation.snapshot(FIFTH).values["raging"]


def test_an_idle_window_does_not_put_back_the_default_height(window):
    busy, idle = situation_of(window()), situation_of(window())
    busy.height = Quantity(70, "ft")
    busy.campaign.settings.save()
    idle.look_at(SHAVA)
    idle.campaign.settings.save()
    again = situation_of(window())
    assert (again.height, again.focus.name) == ((70, "ft"), "Shava")


def test_someone_keeps_its_figures_and_its_maximum_rises_with_its_hp(play, situation, window):
    situation.look_at(SOMEONE)
    play.set_input(FIFTH, "hp", 2000)
    play.set_input(FIFTH, "raging", True)
    situation.campaign.settings.save()
    values = situation_of(window()).snapshot(FIFTH).values
    assert (values["hp"], values["max_hp"], values["raging"]) == (2000, 2000, True)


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
    campaign.delete("Delete", [MERRIC, SHAVA])
    assert (situation.focus.name, situation.snapshot(FIFTH).target) == ("Zanna", None)


def test_a_hazard_brings_back_its_scene_and_changes_no_creature(play, situation, campaign):
    play.set_input(GURPS, "surface", "water")
    situation.height = Quantity(40, "ft")
    setup = situation.setup(GURPS)
    for name, value in (("surface", "soft"), ("height", Quantity(5, "yd")), ("dr", 3)):
        play.set_input(GURPS, name, value)
    play.hazards.set_up(setup, with_faller=False)
    values = situation.snapshot(GURPS).values
    assert (values["surface"], values["height"], values["dr"]) == ("water", (40, "ft"), 3)


def test_a_time_and_a_speed_leave_the_height_as_what_is_known(play, situation):
    system = BY_ID["gurps-time"]
    play.set_input(system, "time", 30)
    play.set_input(system, "speed", Quantity(25, "yd/s"))
    assert situation.snapshot(system).values["known"] == "height"


def test_a_change_of_units_goes_by_the_grid_and_comes_back(situation):
    situation.set_units(Units.METRES)
    assert situation.height == (9, "m")
    situation.set_units(Units.FEET)
    assert situation.height == (30, "ft")
