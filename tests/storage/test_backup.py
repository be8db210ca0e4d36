import shutil
from pathlib import Path

import pytest

from fallgui.campaign.records import Hazard, Setup
from fallgui.campaign.rule_files.library import RuleLibrary
from fallgui.core.errors import InputError
from tests.campaign.scenes import FILE, SAMPLE, creature_of, edit, entry, hps, hurt, injuries, sql, titles

RULE = Path(__file__).parents[1] / "storage" / "fixtures" / "house-rule-format-1.toml"


@pytest.fixture
def backup(window, tmp_path):
    """Another GM's campaign, in one file."""
    theirs = window(tmp_path / "theirs")
    theirs.new_party("Tuesday", [creature_of("Orc", own={"dnd5e": {"resistant": "on"}}), creature_of("Gone")])
    theirs.delete("Delete", [6])
    theirs.save_hazard(Hazard("Pit", Setup("house:ours", {"height": "40 ft"}), "Spikes"))
    theirs.log.set_note(hurt(theirs, "Their first", Orc=5), "Pushed")
    theirs.log.add(entry("Their second"))
    theirs.settings.set("theme", "dark")
    (rules := theirs.folder / "rules").mkdir()
    (rules / "folder.toml").mkdir()
    for name in ("ours.toml", "LOUD.TOML", ".draft.toml"):
        shutil.copyfile(RULE, rules / name)
    (tmp_path / "out").mkdir()
    theirs.back_up(path := tmp_path / "out" / "100% #1.fallgui")
    return path


def test_a_backup_is_one_file_that_restores_everything(campaign, window, home, backup):
    before = backup.read_bytes()
    campaign.restore(backup)
    for each in (campaign, window()):
        assert (each.party.name, each.settings.get("theme")) == ("Tuesday", "dark")
        assert list(each.creatures.values()) == [creature_of("Orc", 25, own={"dnd5e": {"resistant": "on"}}, id=5)]
        assert each.hazards == [("Pit", Setup("house:ours", {"height": "40 ft"}), "Spikes", 1, 2, "", 1)]
        assert titles(each) == ["Their second", "Their first"]
        assert titles(each, creature="Orc", text="pushed") == ["Their first"]
    assert campaign.add([creature_of("New")]) == [7]
    assert set(RuleLibrary(home / "rules").systems) == {"house:ours", "house:LOUD"}
    assert [each.read_bytes() for each in (home / "rules").iterdir()] == [RULE.read_bytes()] * 2
    assert (list(backup.parent.iterdir()), backup.read_bytes()) == ([backup], before)


def test_what_a_restore_replaces_can_be_restored(campaign, home, backup):
    hurt(campaign, "Mine", Zanna=5)
    (home / "rules").mkdir()
    (home / "rules" / "ours.toml").write_text("# mine")
    campaign.restore(campaign.restore(backup))
    assert (titles(campaign), hps(campaign)["Zanna"]) == (["Mine"], 27)
    assert (home / "rules" / "ours.toml").read_text() == "# mine"


SPOILERS = {
    "missing": lambda path: path.unlink(),
    "empty": lambda path: path.write_bytes(b""),
    "text": lambda path: path.write_text("Name,HP\n" * 100),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:20_000]),
    "a bad page": lambda path: path.write_bytes(path.read_bytes()[:16384] + bytes(4096) + path.read_bytes()[20480:]),
    "foreign": lambda path: sql(path, "PRAGMA application_id = 1"),
    "newer": lambda path: sql(path, "PRAGMA user_version = 99"),
    "a lost table": lambda path: sql(path, "DROP TABLE hazards"),
    "a lost party": lambda path: sql(path, "DELETE FROM parties"),
    "a nameless rule": lambda path: sql(path, "UPDATE rule_files SET name = ''"),
    "a rule outside its folder": lambda path: sql(path, "UPDATE rule_files SET name = '../ours.toml'"),
    "a rule that is a number": lambda path: sql(path, "UPDATE rule_files SET content = 5"),
}


@pytest.mark.parametrize("fault", SPOILERS)
def test_a_bad_backup_changes_nothing(campaign, home, backup, fault):
    hurt(campaign, "Mine", Zanna=5)
    SPOILERS[fault](backup)
    files = set(home.iterdir())
    with pytest.raises(InputError, match="Nothing has been changed") as refusal:
        campaign.restore(backup)
    assert str(backup) in str(refusal.value)
    assert (titles(campaign), hps(campaign)["Zanna"], set(home.iterdir())) == (["Mine"], 27, files)


@pytest.mark.parametrize("name", [FILE, "missing/kept.fallgui"])
def test_a_backup_that_cannot_be_written_is_refused(campaign, window, home, name):
    with pytest.raises(InputError):
        campaign.back_up(home / name)
    assert (hps(window()), campaign.database.notices) == (SAMPLE, [])


def test_a_second_window_takes_in_a_restore(window, backup):
    one, other = window(), window()
    one.restore(backup)
    other.database.resume()
    assert other.refresh() and other.party == one.party
    other.open_party(1)
    hurt(other, "After", Zanna=1)
    assert titles(one) == ["Their second", "Their first"]
    one.open_party(other.party.id)
    assert titles(one) == ["After"]


@pytest.mark.parametrize("same_window", [True, False])
def test_an_id_from_before_a_restore_touches_no_strangers_entry(window, backup, same_window):
    one = window()
    other = one if same_window else window()
    held = [other.log.add(entry("Mine")) for _ in range(3)]
    one.restore(backup)
    other.database.resume()
    other.refresh()
    other.open_party(1)
    one.open_party(1)
    one.log.add(entry("After"))
    before = sql(one.folder / FILE, "SELECT * FROM log")
    for id in held:
        assert other.log.entry(id) is None
        other.log.rework(id, entry(result="Changed"))
        other.log.set_note(id, "Changed")
        with pytest.raises(InputError):
            other.apply(id, injuries(other, Zanna=5))
    assert (sql(one.folder / FILE, "SELECT * FROM log"), hps(other)) == (before, SAMPLE)


def test_an_undo_from_before_a_restore_touches_no_stranger(window, backup):
    one, other = window(), window()
    other.add([creature_of("Imp")])  # with the id that the Orc has, and then with its HP
    edit(other, "Imp", "hp", 25)
    one.restore(backup)
    other.undo()  # in the campaign that it is showing, which is then kept apart
    other.database.resume()
    other.refresh()
    other.undo()
    one.reload()
    assert (hps(one), hps(other), other.history.done) == ({"Orc": 25}, {"Orc": 25}, [])
