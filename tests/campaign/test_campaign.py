import pytest

from fallgui.core.errors import InputError
from fallgui.storage.files import write_text
from tests.campaign.scenes import (
    AWKWARD,
    FILE,
    SAMPLE,
    creature_of,
    delete,
    edit,
    entry,
    hps,
    hurt,
    injuries,
    named,
    sql,
)


def test_the_sample_party_stays_away_once_removed(campaign, window):
    assert (campaign.party.sample, hps(campaign)) == (True, SAMPLE)
    campaign.delete_party()
    again = window()
    assert (again.party.sample, len(again.parties), again.creatures) == (False, 1, {})


def test_the_open_party_and_awkward_names_are_kept(campaign, window):
    campaign.new_party("'; DROP TABLE log; --", [creature_of(name) for name in AWKWARD])
    campaign.close()
    again = window()
    assert (again.party.name, list(hps(again))) == ("'; DROP TABLE log; --", AWKWARD)


@pytest.mark.parametrize("name", ["", "  ", "x" * 201, "a\0b"])
def test_an_unusable_name_is_refused(campaign, name):
    with pytest.raises(InputError, match="1 to 200"):
        campaign.new_party(name)


def test_a_party_holds_a_thousand_and_no_more(campaign):
    with pytest.raises(InputError, match="1,000"):
        campaign.add([creature_of("Orc")] * 997)
    assert hps(campaign) == SAMPLE
    campaign.add([creature_of("Orc")] * 996)
    assert len(campaign.creatures) == 1000


def test_an_apply_that_fails_at_its_last_step_changes_no_hp(campaign, window):
    id = campaign.log.add(entry())
    trap = "CREATE TEMP TRIGGER trap BEFORE UPDATE ON log BEGIN SELECT RAISE(ABORT, 'no'); END"
    campaign.database.write(lambda connection: connection.execute(trap))
    with pytest.raises(InputError):
        campaign.apply(id, injuries(campaign, Zanna=5, Shava=5))
    assert hps(campaign) == hps(window()) == SAMPLE
    assert not campaign.log.entry(id).applied


def test_a_roll_is_applied_only_once(campaign):
    id = hurt(campaign, Zanna=5)
    with pytest.raises(InputError, match="already"):
        campaign.apply(id, injuries(campaign, Zanna=5))
    assert hps(campaign)["Zanna"] == 27


def test_two_windows_keep_each_others_edits(window):
    one, other = window(), window()
    edit(one, "Zanna", "dex", 20)
    edit(other, "Zanna", "con", 8)
    assert one.refresh() and not one.refresh()
    assert [
        (named(each, "Zanna").all_figures["dex"], named(each, "Zanna").all_figures["con"]) for each in (one, other)
    ] == [(20, 8)] * 2


def test_an_apply_on_stale_hp_is_refused_whole(window):
    one, other = window(), window()
    id, stale = one.log.add(entry()), injuries(one, Zanna=5, Shava=5)
    hurt(other, Shava=1)
    with pytest.raises(InputError, match="Shava"):
        one.apply(id, stale)
    assert (hps(one), one.log.entry(id).applied) == (SAMPLE | {"Shava": 37}, False)


def test_a_creature_deleted_in_another_window_is_not_brought_back_by_an_edit(window):
    one, other = window(), window()
    delete(other, "Zanna")
    with pytest.raises(InputError, match="deleted"):
        edit(one, "Zanna", "dex", 20)
    assert "Zanna" not in hps(one)


def test_two_windows_keep_each_others_settings(window):
    one, other = window(), window()
    one.settings.set("theme", "dark")
    other.settings.set("pin/Water", {"system": "dnd35"})
    one.close()
    other.close()
    settings = window().settings
    assert (settings.get("theme"), settings.under("pin/")) == ("dark", {"pin/Water": {"system": "dnd35"}})


def test_a_setting_of_the_wrong_kind_reads_as_the_default(campaign):
    campaign.settings.set("closed", "phb")
    assert (campaign.settings.get("closed", []), campaign.settings.get("closed", "")) == ([], "phb")


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    write_text(path := tmp_path / "log.md", "old")
    with pytest.raises(UnicodeError):
        write_text(path, "é", "ascii")
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("log.md", "old")]


def test_a_figure_that_no_game_knows_is_kept_and_a_garbled_one_is_not_used(campaign, window, home):
    sql(home / FILE, """UPDATE creatures SET figures = '{"hp": 5, "dex": "x", "max_hp": 0, "luck": 3}' WHERE id = 1""")
    edit(again := window(), "Zanna", "con", 12)
    assert named(again, "Zanna").figures == {"hp": 5, "luck": 3, "con": 12}
