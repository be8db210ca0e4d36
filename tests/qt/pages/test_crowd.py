"""The window's answer is for everyone who falls, however many."""

from threading import Event, current_thread, main_thread

import pytest

from fallgui.campaign.creature import Creature
from fallgui.play.odds import OddsCache
from tests.play.crowds import CROWDS, anyone_down, bring, monsters, percent

DIFFERENT = CROWDS["all different"]
PENDING_CHANCES = "Anyone down … Anyone dead …"


@pytest.fixture(params=["tab", "GM screen"])
def screen(request, gm):
    """Opens one of the two places that give the answer, and returns its card and its height field."""

    def opened():
        if request.param == "tab":
            return gm.page.card, gm.field("height")
        gm.window.toggle_gm_screen()
        gm.reactivate()
        return gm.window.gm_screen.card, gm.window.gm_screen.height_field

    return opened


@pytest.fixture
def held_odds(impatient, monkeypatch):
    """Holds a crowd's odds back until the event is set, so that they are slow on any machine."""
    may_go_on, summary = Event(), OddsCache.summary

    def held(cache, crowd):
        if current_thread() is not main_thread():
            may_go_on.wait(60)
        return summary(cache, crowd)

    monkeypatch.setattr(OddsCache, "summary", held)
    yield may_go_on
    may_go_on.set()


def drag_to(field, place):
    field.slider.setSliderDown(True)
    field.slider.setValue(place)


@pytest.mark.parametrize("shared", [True, False])
@pytest.mark.parametrize("hps", CROWDS.values(), ids=CROWDS)
def test_the_chance_for_anyone_counts_everyone(gm, screen, hps, shared):
    bring(gm.play, monsters("Orc", hps))
    gm.play.roller.share(shared)
    card, height = screen()
    gm.type_in(height.box, "60")
    wanted = f"6d6 avg 21 · 6 to 36 Anyone down {percent(anyone_down(hps, 6, shared=shared))} Anyone dead 0%"
    assert card.text().endswith(wanted)


@pytest.mark.parametrize("hps", CROWDS.values(), ids=CROWDS)
def test_the_odds_come_when_a_drag_rests(gm, screen, hps):
    bring(gm.play, monsters("Orc", hps))
    card, height = screen()
    drag_to(height, 60)
    gm.qtbot.waitUntil(lambda: f"Anyone down {percent(anyone_down(hps, 6, shared=True))}" in card.text())
    assert gm.play.situation.dragging


def test_slow_odds_are_said_to_be_on_their_way_and_only_the_latest_show(gm, screen, held_odds):
    bring(gm.play, monsters("Orc", DIFFERENT))
    card, height = screen()
    for feet in ("50", "60"):
        gm.type_in(height.box, feet)
        assert card.text().endswith(f"{feet} ft Working… counting all 69 {PENDING_CHANCES}")
    held_odds.set()
    gm.qtbot.waitUntil(lambda: not card.is_pending)
    assert f"Anyone down {percent(anyone_down(DIFFERENT, 6, shared=True))}" in card.text()


def test_a_refusal_from_slow_work_is_shown(gm, screen, held_odds):
    bring(gm.play, [*monsters("Orc", DIFFERENT), Creature("Odd", {"hp": 9, "max_hp": 5})])
    card, _ = screen()
    gm.qtbot.waitUntil(lambda: card.is_pending)
    held_odds.set()
    gm.qtbot.waitUntil(lambda: not card.is_pending)
    assert card.text().endswith("No answer")


@pytest.mark.parametrize("hps", [[30], [30] * 30, range(30, 60)], ids=["a few", "a horde", "all different"])
def test_a_drag_shows_the_dice_of_the_hardest_hit_at_once(gm, screen, hps):
    """The one faller without Feather Fall is neither the first nor the last."""
    bring(gm.play, [*monsters("Mage", hps), Creature("Fighter"), *monsters("Bard", [99])])
    system = gm.play.rules.systems["dnd5e"]
    floating = [each for each in gm.play.situation.party if each.name != "Fighter"]
    gm.play.roller.choose(system, floating, "feather_fall", True)
    card, height = screen()
    for feet, dice in ((50, "5d6"), (120, "12d6")):
        drag_to(height, feet)
        assert card.summary.headline == dice


@pytest.mark.parametrize("hps", [[59] * 30, range(40, 70)], ids=["a horde", "all different"])
def test_a_choice_that_only_the_last_faller_has_is_offered(gm, hps):
    bring(gm.play, monsters("Ogre", hps))
    assert "reaction" not in gm.page.form.fields or gm.field("reaction").isHidden()
    bring(gm.play, [*monsters("Ogre", hps), Creature("Monk", {"monk_level": 5})])
    assert gm.field("reaction").isVisible()


@pytest.mark.parametrize("hps", [[59] * 30, range(40, 70)], ids=["a horde", "all different"])
def test_the_drawing_marks_the_last_faller(open_window, hps):
    gm = open_window((1700, 1000))
    bring(gm.play, [*monsters("Ogre", hps), *monsters("Goblin", [7] * 6)])
    # 2d6 reach 7 on 21 throws of 36, and 3d6 are the first that can reach 14.
    wanted = "Goblin 1 and 5 more are likely to go down from 20 ft, and can die from 30 ft."
    gm.qtbot.waitUntil(lambda: wanted in gm.page.drop.accessibleDescription())
    drag_to(gm.field("height"), 60)
    assert wanted in gm.page.drop.accessibleDescription()
