"""The campaign's file is replaced from outside, as by a program that syncs it with another laptop."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from fallgui.campaign.campaign import Campaign
from fallgui.campaign.log import insert_entry
from fallgui.campaign.records import Hazard, Setup
from fallgui.storage import database
from fallgui.storage.backup import read_backup
from tests.campaign.scenes import FILE, FIXTURES, SAMPLE, creature_of, entry, hps, hurt, locked, sql, titles


def by_renaming(new, path):
    os.replace(shutil.copyfile(new, path.with_name("arriving")), path)  # noqa: PTH105


def by_deleting_first(new, path):
    path.unlink()
    shutil.copyfile(new, path)


moves = pytest.mark.skipif(os.name == "nt", reason="Windows cannot move a file that is open")
WAYS = [shutil.copyfile, pytest.param(by_renaming, marks=moves), pytest.param(by_deleting_first, marks=moves)]


@pytest.fixture(params=WAYS, ids=["in place", "by renaming", "by deleting first"])
def replace(request, home):
    return lambda new: request.param(new, home / FILE)


@pytest.fixture
def laptop(home, tmp_path):
    """Takes the file as it is now to another laptop, rolls there, and returns the file from there."""

    def roll_there(rolls):
        (folder := tmp_path / "laptop").mkdir()
        shutil.copyfile(home / FILE, folder / FILE)
        with closing(Campaign(folder)) as there:
            theirs = [entry(f"Theirs {n}", party=1, working="dice " * 50) for n in range(rolls - 1)]
            there.database.write(lambda connection: [insert_entry(connection, each) for each in theirs])
            hurt(there, "Their last", Shava=8)
        return folder / FILE

    return roll_there


def rolls_in(path):
    return [title for (title,) in sql(path, "SELECT title FROM log ORDER BY id")]


def test_between_writes_the_file_is_whole_by_itself(campaign, home, tmp_path):
    hurt(campaign, "Mine", Zanna=5)
    assert sorted(each.name for each in home.iterdir()) == ["campaign.lock", FILE]
    assert rolls_in(shutil.copyfile(home / FILE, tmp_path / "copy")) == ["Mine"]
    assert sql(home / FILE, "PRAGMA journal_mode") == [("delete",)]


@pytest.mark.parametrize("rolls", [1, 30, 300])
def test_the_new_file_opens_whole_and_the_old_one_is_kept(campaign, window, home, laptop, replace, rolls):
    hurt(campaign, "Both", Zanna=1)
    new = laptop(rolls)
    hurt(campaign, "Mine", Zanna=5)
    replace(new)
    campaign.database.resume()
    assert campaign.refresh() and hps(campaign) == SAMPLE | {"Zanna": 31, "Shava": 30}
    assert rolls_in(home / FILE) == rolls_in(new) and len(titles(window())) == rolls + 1
    (kept,), (notice,) = home.glob("*.fallgui"), campaign.database.notices
    assert str(kept) in notice and not list(home.glob("*damaged*"))
    campaign.restore(kept)
    assert (titles(campaign), hps(campaign)["Zanna"]) == (["Mine", "Both"], 26)


def test_a_command_that_meets_the_new_file_goes_to_the_campaign_that_it_was_for(campaign, home, laptop, replace):
    new = laptop(3)
    hurt(campaign, "Mine", Zanna=5)
    replace(new)
    hurt(campaign, "Just after", Zanna=2)
    assert "another file has taken its place" in campaign.database.trouble
    campaign.database.resume()
    campaign.refresh()
    campaign.undo()  # there is nothing to undo in this one
    assert (home / FILE).read_bytes() == new.read_bytes() and campaign.database.saving
    assert rolls_in(*home.glob("*.fallgui")) == ["Mine", "Just after"]


def test_a_later_copy_of_the_same_campaign_is_simply_taken_up(campaign, home, laptop, replace):
    hurt(campaign, "Mine", Zanna=5)
    replace(laptop(30))
    hurt(campaign, "Next", Zanna=2)
    assert (len(titles(campaign)), hps(campaign)) == (32, SAMPLE | {"Zanna": 25, "Shava": 30})
    assert list(home.glob("*.fallgui")) == []


def test_an_earlier_copy_does_not_wipe_out_the_evening(campaign, home, tmp_path, replace):
    earlier = shutil.copyfile(home / FILE, tmp_path / "earlier")
    hurt(campaign, "Mine", Zanna=5)
    replace(earlier)
    campaign.database.resume()
    assert (titles(campaign), rolls_in(*home.glob("*.fallgui"))) == ([], ["Mine"])


def test_a_file_from_an_earlier_fallgui_is_upgraded_as_it_arrives(campaign, home, replace):
    hurt(campaign, "Mine", Zanna=5)
    replace(FIXTURES / "campaign-format-1.sqlite3")
    campaign.database.resume()
    assert rolls_in(home / FILE) == rolls_in(*home.glob("*before-upgrade*")) != []
    assert rolls_in(*home.glob("*unsaved*")) == ["Mine"]


def test_a_file_from_a_newer_fallgui_is_left_alone_and_the_old_one_is_kept(campaign, home, laptop, replace):
    sql(new := laptop(3), "PRAGMA user_version = 99")
    hurt(campaign, "Mine", Zanna=5)
    replace(new)
    for _ in range(3):
        campaign.database.resume()
    assert (home / FILE).read_bytes() == new.read_bytes() and rolls_in(*home.glob("*.fallgui")) == ["Mine"]


def test_a_copy_that_is_still_arriving_is_not_called_damaged(campaign, home, laptop):
    new = laptop(300).read_bytes()
    hurt(campaign, "Mine", Zanna=5)
    with (home / FILE).open("wb", buffering=0) as arriving:
        for start in range(0, len(new), 20_000):
            campaign.database.resume()
            arriving.write(new[start : start + 20_000])
    campaign.database.resume()
    assert (len(titles(campaign)), list(home.glob("*damaged*"))) == (300, [])
    assert rolls_in(*home.glob("*.fallgui")) == ["Mine"]


@pytest.mark.parametrize("left", [0, 5000], ids=["emptied", "cut short"])
@pytest.mark.parametrize("quits", [True, False])
def test_a_file_that_is_spoilt_in_play_costs_nothing(campaign, window, home, monkeypatch, left, quits):
    monkeypatch.setattr(database, "STILL", 600 if quits else 0)
    hurt(campaign, "Another party's", Zanna=5)
    campaign.new_party("Ours", [creature_of("Orc")])
    campaign.save_hazard(Hazard("Pit", Setup("phb", {})))
    os.truncate(home / FILE, left)
    hurt(campaign, "Later", Orc=2)
    campaign.settings.save()
    campaign.close() if quits else campaign.database.resume()
    again = window()
    assert (hps(again), again.hazards[0].name) == ({"Orc": 28}, "Pit")
    assert rolls_in(home / FILE) == ["Another party's", "Later"]
    assert "The damaged file is kept as" in (again if quits else campaign).database.notices[0]


def test_a_file_that_is_only_touched_is_not_read_again(campaign, home):
    hurt(campaign, Zanna=5)
    os.utime(home / FILE, (1, 1))
    assert not campaign.refresh()


def test_a_file_that_arrives_as_the_window_quits_is_told_of_at_the_next_start(campaign, window, home, laptop, replace):
    new = laptop(3)
    hurt(campaign, "Mine", Zanna=5)
    replace(new)
    campaign.close()
    again = window()
    assert str(*home.glob("*.fallgui")) in again.database.notices[0] and len(titles(again)) == 3
    again.close()
    assert window().database.notices == []


def test_a_file_that_arrives_while_saving_is_off_takes_none_of_the_unsaved_work(campaign, home, laptop, replace):
    new = laptop(3)
    hurt(campaign, "Mine", Zanna=5)
    with locked(home):
        hurt(campaign, "Unsaved", Zanna=2)
    replace(new)
    campaign.database.resume()
    assert (rolls_in(home / FILE), rolls_in(*home.glob("*.fallgui"))) == (rolls_in(new), ["Mine", "Unsaved"])


# After a kill. Copying the files of an open connection gives what a kill would leave.


def killed_with_a_wal(home, rolls):
    """As fallgui 1.6 left its campaign."""
    with closing(sqlite3.connect(home / FILE, isolation_level=None)) as old:
        old.execute("PRAGMA journal_mode = WAL")
        for number in range(rolls):
            insert_entry(old, entry(f"Mine {number}", party=1))
        left = {each: each.read_bytes() for each in home.glob(f"{FILE}*")}
    for each, content in left.items():
        each.write_bytes(content)


def killed_in_mid_write(home):
    with closing(sqlite3.connect(home / FILE, isolation_level=None)) as old:
        old.executescript("PRAGMA cache_size = 1; BEGIN; UPDATE settings SET value = value || ' '")
        old.execute("UPDATE creatures SET name = 'Half'")
        for _ in range(40):
            insert_entry(old, entry("Half", party=1, working="dice " * 1000))
        left = {each: each.read_bytes() for each in home.glob(f"{FILE}*")}
    for each, content in left.items():
        each.write_bytes(content)


@pytest.fixture
def closed(campaign):
    hurt(campaign, "Both", Zanna=1)
    campaign.close()


def test_the_last_changes_of_a_killed_earlier_fallgui_are_recovered(closed, window, home):
    killed_with_a_wal(home, 2)
    assert read_backup(home / FILE).campaign.execute("SELECT count(*) FROM log").fetchone()[0] == 3
    assert titles(window()) == ["Mine 1", "Mine 0", "Both"]
    assert not list(home.glob("*-wal")) and rolls_in(*home.glob("*before-recovery*")) == ["Both"]


def test_a_write_that_was_cut_off_is_undone(closed, window, home):
    killed_in_mid_write(home)
    assert read_backup(home / FILE).campaign.execute("SELECT count(*) FROM log").fetchone()[0] == 1
    campaign = window()
    assert (titles(campaign), hps(campaign), campaign.database.notices) == (["Both"], SAMPLE | {"Zanna": 31}, [])


@pytest.mark.parametrize("rolls", [1, 30, 300])
@pytest.mark.parametrize("mine", [0, 2, 100], ids=["a journal", "a short wal", "a long wal"])
def test_what_a_kill_left_is_never_played_onto_another_file(closed, window, home, laptop, replace, rolls, mine):
    new = laptop(rolls)
    killed_with_a_wal(home, mine) if mine else killed_in_mid_write(home)
    replace(new)
    assert read_backup(home / FILE).campaign.execute("SELECT count(*) FROM log").fetchone()[0] == rolls + 1
    campaign = window()
    assert (rolls_in(home / FILE), hps(campaign)) == (rolls_in(new), SAMPLE | {"Zanna": 31, "Shava": 30})
    (aside,), (notice,) = home.glob("*leftover*" + ("-wal" if mine else "-journal")), campaign.database.notices
    assert str(aside) in notice


def test_an_old_wal_is_not_played_onto_a_later_file_that_has_only_edits(closed, window, home, tmp_path):
    new = shutil.copyfile(home / FILE, tmp_path / "new")
    sql(new, "UPDATE creatures SET name = 'Renamed' WHERE name = 'Zanna'")
    killed_with_a_wal(home, 2)
    os.utime(home / f"{FILE}-wal", (1e9, 1e9))
    shutil.copyfile(new, home / FILE)
    campaign = window()
    assert (titles(campaign), next(iter(hps(campaign)))) == (["Both"], "Renamed")
    assert rolls_in(*home.glob("*leftover*.fallgui")) == ["Both", "Mine 0", "Mine 1"]
