"""Play while the file cannot be written, and what is stored once it can."""

import os
import random
import sqlite3
from contextlib import closing, nullcontext, suppress
from dataclasses import replace
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from fallgui.campaign.log import LogFilter, insert_entry
from fallgui.campaign.records import Hazard, Setup
from fallgui.core.errors import InputError
from fallgui.storage.connections import uri
from tests.campaign.scenes import (
    FILE,
    FIXTURES,
    SAMPLE,
    creature_of,
    delete,
    edit,
    entry,
    hps,
    hurt,
    injuries,
    locked,
    named,
    rest,
    sql,
    titles,
)

renames = pytest.mark.skipif(os.name == "nt", reason="Windows cannot move a file that is open")


def lose_the_file(campaign):
    """Saving stays off for this window until it resumes, while any other can write."""
    with locked(campaign.folder):
        campaign.log.set_note(0, "")
    assert not campaign.database.saving


def test_all_that_is_done_under_a_lock_is_written_when_it_ends(campaign, window, home):
    hurt(campaign, "Earlier", Zanna=5)
    with locked(home):
        for number in range(20):
            hurt(campaign, f"Later {number}", Zanna=1)
        campaign.save_hazard(Hazard("Pit", Setup("phb", {})))
        delete(campaign, "Shava")
        campaign.add([creature_of("Orc")])
        campaign.settings.set("theme", "dark")
        campaign.settings.save()
        campaign.database.resume()
        assert "locked" in campaign.database.trouble and not campaign.database.saving
        assert titles(window()) == ["Earlier"]
    campaign.database.resume()
    assert (campaign.database.saving, campaign.database.trouble, campaign.database.notices) == (True, "", [])
    again = window()
    assert titles(again, creature="Zanna") == [*(f"Later {number}" for number in reversed(range(20))), "Earlier"]
    assert hps(again) == {"Zanna": 7, "Riswynn": 43, "Merric": 41, "Orc": 30}
    assert ([each.name for each in again.hazards], again.settings.get("theme")) == (["Pit"], "dark")
    for _ in range(4):
        campaign.undo()
    assert hps(window()) == SAMPLE | {"Zanna": 8}


def test_closing_writes_what_is_unsaved(campaign, window, home):
    with locked(home):
        hurt(campaign, "Later", Zanna=2)
    campaign.close()
    assert (titles(window()), hps(window())["Zanna"]) == (["Later"], 30)


def test_a_campaign_that_is_locked_against_reading_opens_and_catches_up(campaign, window, home):
    hurt(campaign, "Earlier", Zanna=5)
    campaign.close()
    with closing(sqlite3.connect(home / FILE, isolation_level=None)) as other:
        other.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        campaign = window()
        hurt(campaign, "Later", Zanna=2)
        assert (titles(campaign), campaign.database.saving) == (["Later", "Earlier"], False)
    campaign.database.resume()
    assert (titles(window()), hps(window())["Zanna"], list(home.glob("*damaged*"))) == (["Later", "Earlier"], 25, [])


def test_a_folder_that_cannot_be_made_yet_gets_the_whole_campaign(window, tmp_path):
    (blocker := tmp_path / "file").write_text("in the way")
    campaign = window(blocker / "home")
    hurt(campaign, Zanna=2)
    assert "cannot be written" in campaign.database.trouble
    blocker.unlink()
    campaign.database.resume()
    assert hps(window(blocker / "home")) == SAMPLE | {"Zanna": 30}


@pytest.mark.parametrize("played", [False, True])
def test_the_stand_in_for_a_disk_that_is_away_never_overwrites_the_real_party(window, tmp_path, played):
    real = window(tmp_path / "away" / "home")
    edit(real, "Zanna", "hp", 9)
    real.close()
    (disk := tmp_path / "disk").write_text("not mounted")
    campaign = window(disk / "home")
    if played:
        hurt(campaign, Zanna=2)
    disk.unlink()
    (tmp_path / "away").rename(disk)
    campaign.database.resume()
    zannas = sql(
        disk / "home" / FILE, "SELECT json_extract(figures, '$.hp') FROM creatures WHERE name = 'Zanna' ORDER BY id"
    )
    assert zannas == ([(9,), (30,)] if played else [(9,)])
    assert sql(disk / "home" / FILE, "SELECT count(*) FROM creatures") == [(8 if played else 4,)]


@renames
def test_a_file_that_is_deleted_in_play_is_written_again(campaign, window, home):
    hurt(campaign, "Earlier", Zanna=5)
    (home / FILE).unlink()
    hurt(campaign, "Later", Zanna=2)
    assert "had gone" in campaign.database.notices[0]
    assert (titles(window()), hps(window())["Zanna"]) == (["Later", "Earlier"], 25)


@renames
@pytest.mark.parametrize("mount_point_stays", [True, False])
def test_a_disk_that_goes_away_gets_everything_when_it_is_back(campaign, window, home, tmp_path, mount_point_stays):
    hurt(campaign, "Earlier", Zanna=5)
    home.rename(tmp_path / "away")
    if mount_point_stays:
        home.mkdir()
    hurt(campaign, "Later", Zanna=2)
    campaign.database.resume()
    assert "has gone" in campaign.database.trouble and list(home.glob("*")) == []
    if mount_point_stays:
        home.rmdir()
    (tmp_path / "away").rename(home)
    campaign.database.resume()
    assert (titles(window()), hps(window())["Zanna"], campaign.database.notices) == (["Later", "Earlier"], 25, [])


def test_a_file_that_is_deleted_between_runs_is_told_of(campaign, window, home):
    campaign.close()
    (home / FILE).unlink()
    assert "is missing, so this is a new campaign" in window().database.notices[0]


def test_what_another_window_stores_meanwhile_is_kept(window):
    one, other = window(), window()
    lose_the_file(one)
    for campaign, name in ((one, "Orc"), (other, "Imp")):
        campaign.add([creature_of(name)])
        hurt(campaign, name, **{name: len(name)})
    edit(one, "Zanna", "dex", 20)
    edit(other, "Zanna", "hp", 3)
    one.database.resume()
    again = window()
    assert hps(again) == SAMPLE | {"Zanna": 3, "Orc": 27, "Imp": 27}
    assert (named(again, "Zanna").all_figures["dex"], sorted(titles(again)), one.database.notices) == (
        20,
        ["Edit Zanna", "Imp", "Orc"],
        [],
    )


@pytest.mark.parametrize(("damage", "left"), [(5, 22), (32, 0)])
def test_damage_applied_in_both_windows_all_counts_and_is_told_of(window, damage, left):
    one, other = window(), window()
    lose_the_file(one)
    hurt(one, Zanna=damage)
    hurt(other, Zanna=damage)
    one.database.resume()
    assert hps(window())["Zanna"] == left
    assert "Zanna was changed both" in one.database.notices[0] and f"leaves {left}" in one.database.notices[0]


@pytest.mark.parametrize("deleter", [0, 1])
def test_a_party_that_one_window_deletes_while_the_other_plays_stays(window, home, deleter):
    both = window(), window()
    lose_the_file(both[0])
    both[deleter].delete_party()
    hurt(both[1 - deleter], Zanna=5)
    both[0].database.resume()
    assert sql(home / FILE, "SELECT json_extract(figures, '$.hp') FROM creatures WHERE name = 'Zanna'") == [(27,)]
    assert (both[0].database.saving, sql(home / FILE, "PRAGMA foreign_key_check")) == (True, [])


def test_unsaved_work_is_kept_apart_from_a_backup_that_another_window_restores(window, home):
    one, other = window(), window()
    lose_the_file(one)
    hurt(one, "Mine", Zanna=5)
    other.restore(FIXTURES / "backup-format-1.fallgui")
    one.database.resume()
    (kept,) = home.glob("*unsaved*")
    assert str(kept) in one.database.notices[0] and "Mine" not in titles(one)
    other.restore(kept)
    assert (titles(other), hps(other)["Zanna"]) == (["Mine"], 27)


@pytest.mark.parametrize("noticed", [True, False], ids=["saving is off", "the restore meets the lock"])
def test_a_restore_under_a_lock_is_refused_and_changes_nothing(campaign, window, home, noticed):
    hurt(campaign, "Mine", Zanna=5)
    campaign.settings.save()
    with locked(home):
        if noticed:
            hurt(campaign, "Later", Merric=1)
        with pytest.raises(InputError, match=r"has not been restored.*locked"):
            campaign.restore(FIXTURES / "backup-format-1.fallgui")
    campaign.database.resume()
    assert (titles(window())[-1], hps(window())["Zanna"], list(home.glob("rules/*"))) == ("Mine", 27, [])


def test_a_backup_made_while_saving_is_off_has_everything(campaign, window, home, tmp_path):
    hurt(campaign, "Earlier", Zanna=5)
    with locked(home):
        hurt(campaign, "Later", Zanna=2)
        campaign.back_up(tmp_path / "kept.fallgui")
    (elsewhere := window(tmp_path / "elsewhere")).restore(tmp_path / "kept.fallgui")
    assert (titles(elsewhere), hps(elsewhere)["Zanna"]) == (["Later", "Earlier"], 25)


def any_step(campaign, chance, number):
    someone = chance.choice([*hps(campaign)] or [""])
    steps = [
        lambda: campaign.add([creature_of(f"Orc {number}")]),
        lambda: campaign.new_party(f"Party {number}", [creature_of(f"Elf {number}")]),
        lambda: campaign.save_hazard(Hazard(f"Pit {number}", Setup("phb", {}))),
        lambda: campaign.log.set_note(campaign.log.add(entry(f"Dice {number}")), "A note"),
        *(campaign.delete_party, lambda: rest(campaign), campaign.undo, campaign.undo, campaign.redo),
    ]
    if someone:
        steps += [lambda: hurt(campaign, f"Roll {number}", **{someone: 3})] * 4
        steps += [lambda: delete(campaign, someone)]
    with suppress(InputError):
        chance.choice(steps)()


def everything(campaign):
    """All but the ids and the times."""
    parties = []
    for id, party in campaign.parties.items():
        campaign.open_party(id)
        creatures = [replace(each, id=0) for each in campaign.creatures.values()]
        log = [each._replace(id=0, party=0, time=None) for each in campaign.log.page(LogFilter())]
        parties.append((party.name, creatures, [each.name for each in campaign.hazards], log, campaign.log.creatures()))
    return parties


@pytest.mark.parametrize("seed", range(6))
def test_an_evening_with_locks_stores_the_same_as_one_without(window, tmp_path, seed):
    stored = []
    for folder, troubled in ((tmp_path / "calm", False), (tmp_path / "troubled", True)):
        campaign, chance = window(folder), random.Random(seed)
        for stretch in range(6):
            with locked(folder) if troubled and stretch % 3 else nullcontext():
                for number in range(8):
                    any_step(campaign, chance, 8 * stretch + number)
            campaign.database.resume()
        assert campaign.database.notices == []
        stored.append(everything(window(folder)))
    assert stored[0] == stored[1]


@pytest.mark.parametrize(
    ("path", "address"),
    [
        (PureWindowsPath(r"\\nas\games\Our #1.fallgui"), "file:////nas/games/Our%20%231.fallgui"),
        (PureWindowsPath(r"C:\Games\a.fallgui"), "file:///C:/Games/a.fallgui"),
        (PurePosixPath("/games/100%?.fallgui"), "file:///games/100%25%3F.fallgui"),
    ],
)
def test_a_files_address_has_no_host(path, address):
    assert uri(path) == address


def test_commits_ask_macos_to_reach_the_disk(campaign):
    pragmas = "SELECT * FROM pragma_fullfsync, pragma_synchronous"
    assert tuple(campaign.database.write(lambda connection: connection.execute(pragmas).fetchone())) == (1, 3)


def test_wounds_that_two_windows_deal_meanwhile_add_up_as_damage_does(window, home):
    one, other = window(), window()
    with locked(home):
        edit(one, "Zanna", "wounds", 1)
        edit(one, "Zanna", "shaken", True)
    edit(other, "Zanna", "wounds", 2)
    edit(other, "Zanna", "toughness", 8)
    one.database.resume()
    figures = named(window(), "Zanna").all_figures
    assert [figures[name] for name in ("wounds", "shaken", "toughness", "hp")] == [3, True, 8, 32]
    assert "wounds have been added up, which leaves 3" in one.database.notices[0]


def rows_in(connection):
    tables = ("settings", "parties", "creatures", "hazards", "log", "log_names")
    return [sorted(map(tuple, connection.execute(f"SELECT * FROM {table}"))) for table in tables]


@pytest.mark.parametrize("seed", range(6))
def test_the_mirror_has_what_the_file_has_whatever_two_windows_do(window, home, seed):
    both, chance = (window(), window()), random.Random(seed)
    for stretch in range(12):
        campaign = chance.choice(both)
        campaign.refresh()
        with locked(home) if chance.random() < 0.4 else nullcontext():
            for number in range(5):
                any_step(campaign, chance, 5 * stretch + number)
        campaign.database.resume()
        with closing(sqlite3.connect(home / FILE)) as file:
            assert campaign.database.read(rows_in) == rows_in(file)
    assert list(home.glob("*.fallgui")) == []


@pytest.mark.parametrize(("temp", "left"), [(20, (32, 4)), (10, (26, 0)), (5, (21, 0))])
def test_damage_that_temporary_hp_took_in_both_windows_all_counts(window, temp, left):
    edit(window(), "Zanna", "temp_hp", temp)
    one, other = window(), window()
    lose_the_file(one)
    for campaign in (one, other):  # 8 damage each
        edit(campaign, "Zanna", "temp_hp", max(temp - 8, 0))
        edit(campaign, "Zanna", "hp", 32 - max(8 - temp, 0))
    one.database.resume()
    figures = named(window(), "Zanna").all_figures
    assert (figures["hp"], figures["temp_hp"]) == left and "Zanna" in one.database.notices[0]


def test_a_roll_that_both_windows_apply_counts_once(window):
    id = window().log.add(entry(names=("Zanna",)))
    one, other = window(), window()
    lose_the_file(one)
    for campaign in (one, other):
        campaign.apply(id, injuries(campaign, Zanna=8))
    hurt(other, Zanna=3)
    one.database.resume()
    assert hps(window())["Zanna"] == 21 and "the same roll" in one.database.notices[0]


def test_the_mirror_has_all_of_a_very_large_write(campaign, home):
    rolls = [entry(f"Roll {number}", names=("Zanna",), party=1) for number in range(3000)]
    campaign.database.write(lambda connection: [insert_entry(connection, each) for each in rolls])
    hurt(campaign, "Last", Zanna=5)
    with closing(sqlite3.connect(home / FILE)) as file:
        assert campaign.database.read(rows_in) == rows_in(file) and len(titles(campaign)) == 3001
