import pytest

from fallgui.campaign.records import Hazard, Setup
from fallgui.core.errors import InputError
from tests.campaign.scenes import FILE, SAMPLE, creature_of, delete, edit, hps, hurt, injuries, named, rest, sql

STEPS = {
    "apply": lambda campaign: campaign.apply(1, injuries(campaign, Zanna=5, Merric=50)),
    "edit": lambda campaign: edit(campaign, "Merric", "max_hp", 20),
    "import": lambda campaign: campaign.add([creature_of("Orc"), creature_of("Imp", own={"dnd5e": {"immune": "on"}})]),
    "import as a party": lambda campaign: campaign.new_party("Orcs", [creature_of("Orc")]),
    "delete": lambda campaign: delete(campaign, "Riswynn"),
    "rest": lambda campaign: rest(campaign),
    "rename the party": lambda campaign: campaign.rename_party("Ours"),
    "delete the last party": lambda campaign: campaign.delete_party(),
    "save a hazard": lambda campaign: campaign.save_hazard(Hazard("Well", Setup("phb", {"height": "60 ft"}))),
    "edit a hazard": lambda campaign: campaign.save_hazard(campaign.hazards[0]._replace(note="Spikes")),
    "delete a hazard": lambda campaign: campaign.delete_hazard(campaign.hazards[0]),
}


def state(campaign):
    """What is stored, and what is shown."""
    log = "log WHERE applied OR system != 'By hand'"  # a change that is undone stays there, and says so
    tables = [sql(campaign.folder / FILE, f"SELECT * FROM {each}") for each in ("parties", "creatures", "hazards", log)]
    return tables, campaign.party, list(campaign.creatures.values()), campaign.hazards


@pytest.fixture
def played(campaign):
    campaign.save_hazard(Hazard("Pit", Setup("dnd5e", {"height": "40 ft"})))
    hurt(campaign, Zanna=1)
    campaign.undo()
    return campaign


@pytest.mark.parametrize("step", STEPS)
def test_a_step_is_undone_and_redone_exactly(played, step):
    before = state(played)
    STEPS[step](played)
    after = state(played)
    assert after != before
    for _ in range(2):
        played.undo()
        assert state(played) == before
        played.redo()
        assert state(played) == after


def test_a_whole_evening_is_undone_and_redone(played):
    states = [state(played)]
    for name in sorted(STEPS, key=lambda name: "party" in name):
        STEPS[name](played)
        states.append(state(played))
    for expected in reversed(states[:-1]):
        played.undo()
        assert state(played) == expected
    for expected in states[1:]:
        played.redo()
        assert state(played) == expected


def test_a_new_step_ends_redo_and_an_edit_that_changes_nothing_is_no_step(campaign):
    edit(campaign, "Zanna", "hp", 1)
    campaign.undo()
    edit(campaign, "Shava", "hp", 2)
    edit(campaign, "Shava", "hp", 2)
    campaign.redo()
    assert hps(campaign) == SAMPLE | {"Shava": 2}
    campaign.undo()
    assert hps(campaign) == SAMPLE


def test_a_tick_or_a_note_does_not_stand_in_the_way(campaign):
    (orc,) = campaign.add([creature_of("Orc")])
    id = hurt(campaign, Orc=5)
    campaign.tick({orc: False})
    campaign.log.set_note(id, "Pushed")
    campaign.undo()
    campaign.undo()
    assert (hps(campaign), campaign.log.entry(id).note, campaign.log.entry(id).applied) == (SAMPLE, "Pushed", False)


def test_undo_keeps_another_windows_change_to_another_field(window):
    one, other = window(), window()
    hurt(one, Zanna=5)
    edit(other, "Zanna", "dex", 20)
    one.undo()
    assert (named(one, "Zanna").all_figures["hp"], named(one, "Zanna").all_figures["dex"]) == (32, 20)


def test_undo_is_refused_whole_after_another_windows_change_to_the_same_field(window):
    one, other = window(), window()
    id = hurt(one, Zanna=5, Shava=5)
    edit(other, "Zanna", "hp", 10)
    with pytest.raises(InputError, match="another window"):
        one.undo()
    assert (hps(one), one.log.entry(id).applied) == (SAMPLE | {"Zanna": 10, "Shava": 33}, True)


def test_undo_does_not_take_away_a_party_that_another_window_has_filled(window):
    one, other = window(), window()
    one.new_party("Orcs")
    other.open_party(one.party.id)
    other.add([creature_of("Orc")])
    with pytest.raises(InputError, match="another window"):
        one.undo()
    assert hps(one) == {"Orc": 30}
