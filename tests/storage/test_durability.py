"""Kills, two processes, and disks that cannot be written."""

import json
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import closing, contextmanager
from pathlib import Path
from unittest.mock import Mock

import pytest

from fallgui.campaign.campaign import Campaign
from fallgui.campaign.log import LogFilter
from fallgui.storage import database
from tests.campaign.scenes import FILE, FIXTURES, SAMPLE, hps, hurt, sql, titles
from tests.storage.child import NOBODY

KILLS = int(os.environ.get("FALLGUI_KILLS", "3"))
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and resource limits")


@contextmanager
def child(*arguments):
    command = [sys.executable, "-m", "tests.storage.child", *map(str, arguments)]
    with subprocess.Popen(
        command, cwd=Path(__file__).parents[2], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def heard(process):
    return json.loads(process.stdout.readline())


def killed(chance, most_lines, *arguments):
    """All that a child said before it was killed."""
    with child(*arguments) as process:
        said = [heard(process) for _ in range(chance.randint(1, most_lines))]
        time.sleep(chance.uniform(0, 0.01))
        process.kill()
        return said + [json.loads(line) for line in process.stdout]


def test_after_each_kill_every_roll_shown_is_there_and_hp_agree_with_the_log(home):
    chance, shown = random.Random(4), {}
    for seed in range(KILLS):
        shown |= dict(killed(chance, 120, "roll_until_killed", home, seed))
        with closing(Campaign(home)) as campaign:
            log = {each.title: each for each in campaign.log.page(LogFilter())}
            assert campaign.database.notices == []
        assert shown.keys() <= log.keys()
        assert all(log[title].applied for title, applied in shown.items() if applied)
        dealt = [json.loads(each.result) for each in log.values() if each.applied]
        assert hps(campaign) == {name: hp - sum(each[name] for each in dealt) for name, hp in SAMPLE.items()}
    assert sql(home / FILE, "PRAGMA integrity_check") == [("ok",)]


def test_a_kill_during_first_creation_leaves_a_campaign_that_opens(tmp_path):
    chance = random.Random(5)
    for attempt in range(KILLS):
        folder = tmp_path / str(attempt)
        last = killed(chance, 3, "create_until_killed", folder)[-1]
        with closing(Campaign(folder / str(last))) as campaign:
            assert (hps(campaign), len(campaign.parties), campaign.database.notices) == (SAMPLE, 1, [])


def test_a_first_write_that_was_cut_off_is_rolled_back(window, home, tmp_path):
    """The files are copied in mid-write, which is what a kill leaves."""
    (first := tmp_path / "first").mkdir()
    with closing(sqlite3.connect(first / FILE, isolation_level=None)) as connection:
        connection.executescript("PRAGMA cache_size = 1; BEGIN; CREATE TABLE half AS SELECT zeroblob(200000)")
        shutil.copytree(first, home)
    assert (home / f"{FILE}-journal").exists()
    campaign = window()
    assert (hps(campaign), campaign.database.saving) == (SAMPLE, True)
    assert "(it is empty)" in campaign.database.notices[0]


def test_two_processes_that_start_together_share_one_campaign(tmp_path):
    """Every other time, what they find is a damaged file."""
    with child("start_on_cue", tmp_path, "a") as one, child("start_on_cue", tmp_path, "b") as other:
        assert heard(one) == heard(other) == "ready"
        for attempt in range(6 * KILLS):
            folder, garbage = tmp_path / str(attempt), [b"garbage " * 1000] * (attempt % 2)
            if garbage:
                folder.mkdir()
                (folder / FILE).write_bytes(*garbage)
            for process in (one, other):
                print(attempt, file=process.stdin, flush=True)
            assert len(heard(one) + heard(other)) == len(garbage)
            assert [each.read_bytes() for each in folder.glob("*damaged*.sqlite3")] == garbage
            with closing(Campaign(folder)) as campaign:
                assert (len(campaign.parties), hps(campaign)) == (1, SAMPLE | {"Zanna": 22})
                assert sorted(titles(campaign)) == ["Hurt: Zanna"] * 10 + [
                    f"{name}{n}" for name in "ab" for n in range(5)
                ]


def test_a_window_that_starts_during_a_slow_repair_waits_for_it(window, home, monkeypatch):
    home.mkdir()
    (home / FILE).write_bytes(b"garbage " * 1000)
    repair, second = database.replace_file, threading.Thread(target=lambda: hurt(window(), Zanna=2))

    def slow_repair(*how):
        second.start()
        time.sleep(0.3)
        return repair(*how)

    monkeypatch.setattr(database, "START_WAIT", 0.1)
    monkeypatch.setattr(database, "replace_file", slow_repair)
    first = window()
    second.join()
    first.refresh()
    assert (len(first.parties), hps(first)) == (1, SAMPLE | {"Zanna": 30})


def test_two_windows_that_cannot_move_a_damaged_file_at_first_share_one_sample_party(window, home, monkeypatch):
    """Windows refuses to rename a file that another program has open."""
    home.mkdir()
    (home / FILE).write_bytes(b"garbage " * 1000)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "rename", Mock(side_effect=PermissionError(13, "It is in use")))
        both = window(), window()
        for campaign, name in zip(both, ("Zanna", "Shava"), strict=True):
            hurt(campaign, name, **{name: 2})
    for campaign in both:
        campaign.database.resume()
    again = window()
    assert (len(again.parties), hps(again)) == (1, SAMPLE | {"Zanna": 30, "Shava": 36})
    assert sorted(titles(again)) == ["Shava", "Zanna"]


def go_on(process):
    print(file=process.stdin, flush=True)
    return heard(process)


@posix
@pytest.mark.parametrize("room", [0, 100_000], ids=["at the start", "later"])
def test_a_full_disk_that_is_freed_loses_nothing(campaign, window, home, tmp_path, room):
    hurt(campaign, "Earlier", Zanna=5)
    campaign.close()
    with child("play_with_no_room", home, tmp_path / "kept.fallgui", room) as process:
        report = heard(process)
        assert "full" in report["trouble"] and (report["notices"], report["hp"]["Zanna"]) == ([], 7)
        assert go_on(process) == {"trouble": "", "notices": []}
    assert sql(tmp_path / "kept.fallgui", "SELECT count(*) FROM log WHERE applied") == [(21,)]
    again = window()  # after a kill
    assert titles(again) == [*(f"Later {number}" for number in reversed(range(20))), "Earlier"]
    assert all(each.applied for each in again.log.page(LogFilter()))
    assert (hps(again)["Zanna"], again.database.notices) == (7, [])


@posix
def test_a_damaged_file_stays_where_it_is_until_there_is_room_for_a_new_one(window, home, tmp_path):
    home.mkdir()
    (home / FILE).write_bytes(b"garbage " * 1000)
    with child("play_with_no_room", home, tmp_path / "kept.fallgui", 0) as process:
        report = heard(process)
        assert "damaged" in report["notices"][0] and str(home / FILE) in report["trouble"]
        assert [(each.name, each.read_bytes()) for each in home.glob("*.sqlite3*")] == [(FILE, b"garbage " * 1000)]
        assert "kept as" in go_on(process)["notices"][1]
    assert [each.read_bytes() for each in home.glob("*damaged*.sqlite3")] == [b"garbage " * 1000]
    assert (len(titles(window())), hps(window())["Zanna"]) == (20, 12)


@posix
def test_a_campaign_is_not_upgraded_until_there_is_room_for_its_copy(window, home, tmp_path):
    home.mkdir()
    shutil.copyfile(FIXTURES / "campaign-format-1.sqlite3", home / FILE)
    sql(home / FILE, "UPDATE settings SET value = '1' WHERE key = 'party'")
    with child("play_with_no_room", home, tmp_path / "kept.fallgui", 40_000) as process:
        assert "full" in heard(process)["trouble"]
        assert (sql(home / FILE, "PRAGMA user_version"), list(home.glob("*.fallgui"))) == ([(1,)], [])
        assert go_on(process)["trouble"] == ""
    assert (len(titles(window())), len(list(home.glob("*before-upgrade*")))) == (22, 1)


@pytest.fixture
def public():
    """A folder that any user can reach, which pytest's own are not."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o777)
        if os.getuid() == 0:
            try:
                os.chown(name, NOBODY, NOBODY)
            except OSError:
                pytest.skip("root has no other user to become")
        yield Path(name)


@posix
@pytest.mark.parametrize("locked", ["folder", "file", "both", "both, after a crash"])
def test_a_read_only_campaign_is_shown_and_can_be_played_and_backed_up(campaign, home, public, locked):
    hurt(campaign, "Earlier", Zanna=5)
    if "crash" not in locked:
        campaign.close()
    folder = shutil.copytree(home, public / "home", ignore=shutil.ignore_patterns("*-shm"))
    before = {each.name: each.read_bytes() for each in folder.glob("*.sqlite3*")}
    for each in folder.iterdir():
        each.chmod(0o666 if locked == "folder" else 0o444)
    folder.chmod(0o777 if locked == "file" else 0o555)
    with child("play_unprivileged", folder, public / "kept.fallgui") as process:
        report = heard(process)
    assert "cannot be written" in report["trouble"]
    assert (report["found"], report["hp"]["Zanna"]) == (["Earlier"], 25)
    assert {each.name: each.read_bytes() for each in folder.glob("*.sqlite3*")} == before
    assert sql(public / "kept.fallgui", "SELECT title FROM log") == [("Earlier",), ("Later",)]
