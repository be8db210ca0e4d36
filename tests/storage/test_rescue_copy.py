"""Work that is done while saving is off outlives the window."""

import shutil
import signal

import pytest

from fallgui.campaign.records import Hazard, Setup
from fallgui.campaign.rescuing import rescues
from tests.campaign.scenes import FILE, FIXTURES, SAMPLE, creature_of, delete, edit, hps, hurt, locked, sql, titles
from tests.storage.test_durability import child, go_on, heard, posix


def put_back(campaign):
    """Returns how many rolls each copy had."""
    return [each.put_back() or each.rolls for each in rescues(campaign)]


@pytest.fixture
def stopped(campaign, home):
    hurt(campaign, "Earlier", Zanna=5)
    with locked(home):
        hurt(campaign, "Later", Zanna=2)
        campaign.add([creature_of("Orc")])
        delete(campaign, "Shava")
        campaign.save_hazard(Hazard("Pit", Setup("phb", {})))
        hurt(campaign, "Last", Orc=3)
        campaign.database.close()


@posix
@pytest.mark.parametrize("how", ["SIGTERM", "SIGKILL"])
def test_every_roll_that_was_shown_comes_back_after_a_kill(campaign, window, home, how):
    campaign.close()
    with locked(home), child("play_until_stopped", home) as process:
        assert "locked" in heard(process) and go_on(process) and go_on(process)
        assert list(rescues(window())) == []  # its window is still open
        process.send_signal(getattr(signal, how))
        process.wait()
    assert put_back(window()) == [3]
    assert (titles(window()), hps(window())["Zanna"]) == (["Later 2", "Later 1", "Later 0"], 29)


def test_everything_comes_back_once(stopped, window, rescue_folder):
    assert put_back(window()) == [2]
    again = window()
    assert (titles(again), again.hazards[0].name) == (["Last", "Later", "Earlier"], "Pit")
    assert hps(again) == {"Zanna": 25, "Riswynn": 43, "Merric": 41, "Orc": 27}
    assert (titles(again, creature="Orc", text="last"), list(rescue_folder.iterdir())) == (["Last"], [])


def test_it_is_offered_until_it_is_taken_and_adds_to_what_was_played_since(stopped, window):
    campaign = window()
    assert [each.fits for each in rescues(campaign)] == [True]
    hurt(campaign, "Since", Zanna=10)
    assert put_back(campaign) == [2]
    assert (hps(campaign)["Zanna"], sorted(titles(campaign))) == (15, ["Earlier", "Last", "Later", "Since"])


def test_a_copy_that_could_not_be_deleted_does_not_count_twice(stopped, window, rescue_folder, tmp_path):
    shutil.copytree(rescue_folder, tmp_path / "kept")
    put_back(window())
    shutil.copytree(tmp_path / "kept", rescue_folder, dirs_exist_ok=True)
    assert (put_back(window()), hps(window())["Zanna"], list(rescue_folder.iterdir())) == ([], 25, [])


def test_it_can_be_put_back_while_saving_is_still_off(stopped, window, home):
    with locked(home):
        second = window()
        assert (put_back(second), hps(second)["Zanna"]) == ([2], 25)
        hurt(second, "Second night", Zanna=1)
        second.database.close()
    assert (put_back(window()), hps(window())["Zanna"], len(titles(window()))) == ([3], 24, 4)


def test_it_is_never_added_to_another_campaign(stopped, window, home):
    campaign = window()
    campaign.restore(FIXTURES / "backup-format-1.fallgui")
    (kept,) = [each.keep_apart() for each in rescues(campaign) if not each.fits]
    assert "Later" not in titles(campaign) and list(rescues(campaign)) == []
    campaign.restore(kept)
    assert (titles(campaign), hps(campaign)["Orc"]) == (["Last", "Later"], 27)


def test_another_campaign_is_not_offered_it(stopped, window, tmp_path):
    assert list(rescues(window(tmp_path / "other"))) == []


def test_it_goes_when_saving_resumes(campaign, home, rescue_folder):
    with locked(home):
        edit(campaign, "Zanna", "hp", 3)
        assert list(rescue_folder.glob("*.rescue")) == [campaign.database.rescue_path]
    campaign.database.resume()
    assert list(rescue_folder.iterdir()) == []


def test_it_goes_to_another_folder_if_the_first_cannot_be_written(campaign, window, home, rescue_folder):
    rescue_folder.parents[1].write_text("in the way")
    with locked(home):
        hurt(campaign, "Later", Zanna=2)
        campaign.database.close()
    assert (put_back(window()), hps(window())["Zanna"]) == ([1], 30)


def test_an_evening_on_a_stand_in_joins_the_real_campaign_when_its_disk_is_back(window, tmp_path):
    real = window(tmp_path / "away" / "home")
    edit(real, "Zanna", "hp", 9)
    real.close()
    (disk := tmp_path / "disk").write_text("not mounted")
    stand_in = window(disk / "home")
    stand_in.new_party("Tonight", [creature_of("Orc")])
    hurt(stand_in, "Later", Orc=2)
    stand_in.close()
    assert list(rescues(window(disk / "home"))) == []
    disk.unlink()
    (tmp_path / "away").rename(disk)
    campaign = window(disk / "home")
    assert put_back(campaign) == [1]
    assert (campaign.party.name, hps(campaign), titles(campaign)) == ("Tonight", {"Orc": 28}, ["Later"])
    campaign.open_party(1)
    assert hps(campaign) == SAMPLE | {"Zanna": 9}


def test_a_garbled_copy_is_told_of_once(stopped, window, rescue_folder, home):
    (path,) = rescue_folder.glob("*.rescue")
    path.write_bytes(b"garbage " * 1000)
    for told in (1, 0):
        campaign = window()
        assert (list(rescues(campaign)), len(campaign.database.notices)) == ([], told)
    assert sql(home / FILE, "SELECT title FROM log") == [("Earlier",)]


def test_it_follows_a_campaign_that_is_moved(stopped, window, home, tmp_path):
    moved = shutil.copytree(home, tmp_path / "more room")
    assert (put_back(window(moved)), put_back(window(moved)), hps(window(moved))["Zanna"]) == ([2], [], 25)


def test_a_start_while_the_disk_is_away_cannot_use_it_up(stopped, window, home, tmp_path):
    home.rename(tmp_path / "away")
    bare = window()
    assert [each.keep_apart().parent for each in rescues(bare) if not each.fits] == [home]
    bare.close()
    home.rename(tmp_path / "hidden")
    (tmp_path / "away").rename(home)
    assert (put_back(window()), hps(window())["Zanna"]) == ([2], 25)
