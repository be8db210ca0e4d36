"""Files that are damaged, foreign or newer, and mistakes that must not be taken for damage."""

import json
import os
import random
import sqlite3
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from fallgui.campaign.campaign import Campaign
from fallgui.campaign.log import LogFilter, insert_entry
from fallgui.campaign.records import Hazard, Setup
from fallgui.play.play import Play
from fallgui.play.state.situation import Situation
from tests.campaign.scenes import FILE, SAMPLE, entry, hps, hurt, named, sql, titles
from tests.systems.support import BY_ID

PAGE = 4096
ROLLS = 200
renames = pytest.mark.skipif(os.name == "nt", reason="Windows cannot rename a file that is open")


@pytest.fixture
def stored(home):
    """The bytes of a closed campaign whose log fills some twenty pages."""
    with closing(Campaign(home)) as campaign:
        rolls = [entry(f"Roll {number:03}", working="dice " * 60, names=("Zanna",)) for number in range(ROLLS)]
        campaign.database.write(lambda connection: [insert_entry(connection, each) for each in rolls])
        hurt(campaign, "Last", Zanna=5)
    return (home / FILE).read_bytes()


def spoil(home, stored, text):
    """Wipes the page that holds this text, and returns the file's bytes and the rolls that were on the page."""
    start = stored.index(text) // PAGE * PAGE
    spoilt = stored[:start] + b"\xff" * PAGE + stored[start + PAGE :]
    (home / FILE).write_bytes(spoilt)
    return spoilt, {f"Roll {n:03}" for n in range(ROLLS) if b"Roll %03d" % n in stored[start : start + PAGE]}


def set_aside(campaign):
    """The bytes of the file that the GM was told of."""
    (aside,) = campaign.folder.glob("*damaged*.sqlite3")
    (notice,) = campaign.database.notices
    assert str(aside) in notice and campaign.database.saving
    return aside.read_bytes()


def test_garbage_is_set_aside_and_a_new_campaign_is_saved(window, home):
    home.mkdir()
    (home / FILE).write_bytes(garbage := random.Random(1).randbytes(10_000))
    campaign = window()
    assert set_aside(campaign) == garbage
    hurt(campaign, Zanna=2)
    again = window()
    assert (hps(again)["Zanna"], again.database.notices) == (30, [])


def test_an_earlier_damaged_file_is_never_replaced(window, home):
    home.mkdir()
    for garbage in (b"first " * 500, b"second " * 500):
        (home / FILE).write_bytes(garbage)
        window().close()
    assert {each.read_bytes() for each in home.glob("*damaged*")} == {b"first " * 500, b"second " * 500}


@pytest.mark.parametrize("version", [0, 1, 7])
def test_another_programs_database_is_set_aside(window, home, version):
    home.mkdir()
    sql(home / FILE, "CREATE TABLE log AS SELECT 'theirs'")
    sql(home / FILE, f"PRAGMA user_version = {version}")
    before = (home / FILE).read_bytes()
    campaign = window()
    assert (set_aside(campaign), hps(campaign), titles(campaign)) == (before, SAMPLE, [])


def test_what_is_left_of_a_truncated_file_is_rescued(window, home, stored):
    (home / FILE).write_bytes(left := stored[: stored.index(b"Roll 100") // PAGE * PAGE])
    campaign = window()
    assert (set_aside(campaign), hps(campaign)["Zanna"]) == (left, 27)
    assert set(titles(campaign)) == {f"Roll {n:03}" for n in range(ROLLS) if b"Roll %03d" % n in left}
    assert campaign.log.add(entry()) > ROLLS + 1


def test_a_bad_page_that_is_met_later_costs_only_its_own_rolls(window, home, stored):
    spoilt, lost = spoil(home, stored, b"Roll 100")
    campaign = window()
    assert campaign.database.notices == []
    expected = ["Last", *(title for n in reversed(range(ROLLS)) if (title := f"Roll {n:03}") not in lost)]
    assert titles(campaign) == titles(campaign, creature="Zanna") == expected
    assert set_aside(campaign) == spoilt
    (notice,) = campaign.database.notices
    assert f"missing: {len(lost)} rolls made after 2026-03-14 20:15 and before 2026-03-14 20:15." in notice
    assert f"You still have 1 party, 4 creatures, 0 hazards and {len(expected)} rolls." in notice
    again = window()
    assert (titles(again), hps(again)["Zanna"], again.database.notices) == (expected, 27, [])


def test_rolls_beyond_a_bad_page_are_found_however_far_on_their_ids_are(window, home, stored):
    sql(home / FILE, "UPDATE log SET id = id + 1700000000000000 WHERE id > 101")
    sql(home / FILE, "VACUUM")
    _, lost = spoil(home, (home / FILE).read_bytes(), b"Roll 100")
    assert set(titles(window())) == {"Last", *(f"Roll {n:03}" for n in range(ROLLS))} - lost


def test_the_notice_names_the_part_that_was_lost(window, home, stored):
    spoil(home, stored, b"Riswynn")
    (notice,) = window().database.notices
    assert "missing: any creatures that it held. You still have 1 party, 0 creatures, 0 hazards and 201 rolls" in notice


def test_an_emptied_file_is_told_of_and_its_latest_changes_are_not_thrown_away(window, home, stored):
    (home / FILE).write_bytes(b"")
    (home / f"{FILE}-wal").write_bytes(b"latest")
    campaign = window()
    assert set_aside(campaign) == b""
    assert "(it is empty)" in campaign.database.notices[0] and "all missing" in campaign.database.notices[0]
    assert [each.read_bytes() for each in home.glob("*damaged*-wal")] == [b"latest"]


def test_a_file_with_no_party_left_in_it_is_told_of(window, home, stored):
    for table in ("creatures", "parties"):
        sql(home / FILE, f"DELETE FROM {table}")
    assert "has lost its parties" in window().database.notices[0]


def test_nothing_holds_a_damaged_file_open_when_it_is_set_aside(window, home, stored, monkeypatch):
    """Windows cannot rename a file that is open, and the cursor that met a bad row would keep it so."""
    start = stored.index(b"D&D 5eRoll 100") - 16
    (home / FILE).write_bytes(stored[: start + 1] + bytes(11) + stored[start + 12 :])
    campaign, held, rename = window(), [], Path.rename

    def watched(path, target):
        held.append(path in [Path(each.path) for each in psutil.Process().open_files()])
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", watched)
    titles(campaign)
    assert held and not any(held)


def test_creatures_outlive_their_party(window, home, stored):
    spoil(home, stored, b"Sample party")
    campaign = window()
    assert (campaign.party.name, hps(campaign)) == ("Recovered", SAMPLE | {"Zanna": 27})


def test_a_lost_table_is_damage(campaign, window, home):
    hurt(campaign, Zanna=5)
    sql(home / FILE, "DROP TABLE hazards")
    campaign = window()
    assert set_aside(campaign) and hps(campaign)["Zanna"] == 27


def test_a_backup_finds_damage_and_holds_the_rest(window, home, stored, tmp_path):
    _, lost = spoil(home, stored, b"Roll 100")
    campaign = window()
    campaign.back_up(tmp_path / "kept.fallgui")
    assert set_aside(campaign)
    assert sql(tmp_path / "kept.fallgui", "SELECT count(*) FROM log") == [(ROLLS + 1 - len(lost),)]


@renames
def test_a_second_window_follows_to_the_new_file(window, home, stored):
    spoil(home, stored, b"Roll 100")
    one, other = window(), window()
    hurt(other, "Before", Shava=1)
    titles(one)
    hurt(one, "One", Zanna=1)
    hurt(other, "Other", Merric=1)
    assert titles(window())[:4] == ["Other", "One", "Before", "Last"]
    assert set_aside(one) and "has all of your work" in "".join(other.database.notices)


@pytest.mark.parametrize("page", range(10))
def test_no_wiped_page_stops_play(window, home, stored, page):
    (home / FILE).write_bytes(stored[: page * PAGE] + bytes(PAGE) + stored[(page + 1) * PAGE :])
    campaign = window()
    campaign.new_party("New", [Situation(campaign, lambda: BY_ID["dnd5e"]).someone])
    hurt(campaign, "After", Someone=2)
    assert (titles(campaign, creature="Someone"), hps(campaign), campaign.database.saving) == (
        ["After"],
        {"Someone": 28},
        True,
    )


def test_a_row_that_is_wiped_inside_a_sound_page_is_damage(window, home, stored):
    start = stored.index(b"D&D 5eRoll 100") - 16  # the row's header, which gives each column's type
    (home / FILE).write_bytes(spoilt := stored[: start + 1] + bytes(11) + stored[start + 12 :])
    campaign = window()
    assert set(titles(campaign)) == {"Last", *(f"Roll {n:03}" for n in range(ROLLS) if n != 100)}
    assert set_aside(campaign) == spoilt


def test_a_bad_byte_in_a_text_costs_one_character(window, home, stored):
    (home / FILE).write_bytes(stored.replace(b"Roll 100", b"R\xffll 100"))
    assert titles(window(), text="100") == ["R\ufffdll 100"]


def test_a_newer_file_is_left_untouched(window, home, stored, tmp_path):
    sql(home / FILE, "PRAGMA user_version = 99")
    before = (home / FILE).read_bytes()
    campaign = window()
    hurt(campaign, Zanna=2)
    campaign.back_up(tmp_path / "kept.fallgui")
    campaign.close()
    assert "newer" in campaign.database.trouble and hps(campaign)["Zanna"] == 30
    assert "a backup made now holds only what this window shows" in campaign.database.trouble
    assert ((home / FILE).read_bytes(), list(home.glob("*damaged*"))) == (before, [])


def test_a_file_that_is_upgraded_under_an_open_window_is_no_longer_written(campaign, home):
    sql(home / FILE, "PRAGMA user_version = 99")
    hurt(campaign, Zanna=2)
    assert "newer" in campaign.database.trouble and hps(campaign)["Zanna"] == 30
    assert sql(home / FILE, "SELECT count(*) FROM log") == [(0,)]


@pytest.mark.parametrize("saving", [True, False])
@pytest.mark.parametrize(
    ("mistake", "raised"),
    [
        (lambda connection: connection.execute("SELECT nothing_here FROM log"), sqlite3.OperationalError),
        (lambda connection: connection.execute("SELECT * FROM nowhere"), sqlite3.OperationalError),
        (lambda connection: connection.execute("SELEKT"), sqlite3.OperationalError),
        (lambda connection: connection.execute("SELECT ?"), sqlite3.ProgrammingError),
        (lambda connection: json.loads("{"), json.JSONDecodeError),
        (lambda connection: len(connection), TypeError),
    ],
)
def test_a_programming_error_is_raised_and_costs_nothing(window, home, mistake, raised, saving):
    if not saving:
        home.write_text("in the way")
    campaign = window()
    hurt(campaign, "Earlier", Zanna=5)
    campaign.database.notices.clear()
    with pytest.raises(raised):
        campaign.database.write(mistake)
    assert (titles(campaign), campaign.database.notices, campaign.database.saving) == (["Earlier"], [], saving)


@pytest.mark.parametrize(
    "junk",
    [
        None, True, -7, 1.5, "banana", [], [[1], {}], {},
        {"hp": "lots", "max_hp": 0, "size": "vast", "own": {"dnd5e": 5}, "colour": 1},
        {"dnd5e": {"reaction": 5, "resistant": "maybe"}, "onto": 5},
        {"dnd5e": [], "system": [], "inputs": {"height": 5}, "creatures": [[]], "target": "x"},
    ],
    ids=json.dumps,
)  # fmt: skip
def test_stored_json_that_is_unusable_gives_way_to_the_defaults(campaign, home, junk):
    hurt(campaign, Zanna=5)
    campaign.save_hazard(Hazard("Pit", Setup("dnd5e", {})))
    campaign.close()
    of_the_party = ("height", "units", "focus", "targets", "scene/dnd5e", "tab", "closed", "opened")
    for key in ("party", "someone", *(f"party/1/{each}" for each in of_the_party)):
        sql(home / FILE, "REPLACE INTO settings VALUES (?, ?)", key, json.dumps(junk))
    for table, column in (
        ("creatures", "own"),
        ("creatures", "choices"),
        ("hazards", "setup"),
        ("log", "setup"),
        ("log", "names"),
    ):
        sql(home / FILE, f"UPDATE {table} SET {column} = ?", json.dumps(junk))

    play, system = Play(home), BY_ID["dnd5e"]
    campaign, situation = play.campaign, play.situation
    play.hazards.set_up(campaign.hazards[0].setup._replace(system=system.id))
    for creature, hp in ((named(campaign, "Zanna"), 27), (situation.someone, 30)):
        inputs = system.prepare(situation.scene(system) | creature.values(system))
        assert (inputs.scene.height, inputs.faller.hp, inputs.choices.reaction, inputs.target) == (30, hp, "best", None)
    play.set_input(system, "surface", "water")
    play.scene.aim(system, 2)
    now = situation.snapshot(system)
    play.close()
    assert (now.values["surface"], now.target.name) == ("water", "Riswynn")
    assert [each.setup for each in campaign.log.page(LogFilter())] == [None]
    assert campaign.database.notices == []
