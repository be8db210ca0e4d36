"""Campaigns and backups that a released version wrote. Never edit their fixtures: a new format gets its own."""

import shutil
from contextlib import closing
from dataclasses import replace
from datetime import datetime

import pytest

from fallgui.campaign.importers.reading import read_party
from fallgui.campaign.log import LogFilter
from fallgui.campaign.records import Party, Setup
from fallgui.core.errors import InputError
from fallgui.play.play import Play
from fallgui.play.state.situation import Situation
from fallgui.storage.connections import connect
from fallgui.storage.formats import blank, migrate
from fallgui.storage.migrations import format_2
from fallgui.storage.schema import VERSION
from tests.campaign.scenes import FILE, FIXTURES, body, creature_of, hps, hurt, locked, named, sql, titles
from tests.systems.support import BY_ID

SLOW_FALL = {"dnd5e": {"reaction": "slow-fall"}}
TABLES = ("settings", "parties", "creatures", "hazards", "log", "log_names")


@pytest.fixture
def old(home):
    """The rows of a format 1 campaign that is in the data folder."""
    home.mkdir()
    shutil.copyfile(FIXTURES / "campaign-format-1.sqlite3", home / FILE)
    return rows(home / FILE)


def with_sheet(creature, choices=None, **figures):
    return replace(creature, figures={**creature.figures, **figures}, choices=choices or {})


def rows(path):
    return [sql(path, "PRAGMA user_version"), *(sql(path, f"SELECT * FROM {table}") for table in TABLES)]


def test_a_campaign_of_format_1_opens_whole(window, old):
    campaign = window()
    assert list(campaign.parties.values()) == [
        Party(1, "Sample party", True, game=""),
        Party(2, "Tuesday", False, game=""),
    ]
    assert list(campaign.creatures.values()) == [
        with_sheet(creature_of("Éowyn O'Brien", 27, 38, 0, 18, 14, 5, "medium", id=5), SLOW_FALL, monk_level=5),
        creature_of("<b>Bob</b>", -2, 9, 3, 8, 12, 2, "small", {"parker": {"armor": "+1"}}, False, 6),
    ]
    pit = Setup("dnd35", {"height": "40 ft", "surface": "water", "massive": "on"})
    assert campaign.hazards == [("Crypt pit", pit, "Under the altar", 1, 0, "", 0)]
    dice, fall = campaign.log.page(LogFilter())
    assert (dice.title, dice.setup, dice.applied) == ("3d6+2", None, False)
    assert fall == (
        datetime.fromtimestamp(1_773_519_300), "AD&D", "Éowyn O'Brien · 30 ft", "Éowyn O'Brien: 11 damage, 38 → 27 HP",
        "Damage: 3d6 [4 2 5] = 11", ("Éowyn O'Brien",), Setup("phb", {"height": "30 ft"}, (5,)), "Pushed", True, 1,
        0, "",
    )  # fmt: skip
    assert titles(campaign, creature="Éowyn O'Brien") == [fall.title]
    situation = Situation(campaign, lambda: BY_ID["dnd5e"])
    assert (situation.height, situation.units, situation.focus.id) == ((12, "m"), "metres", 6)
    assert (situation.someone.all_figures["hp"], situation.scene(BY_ID["gurps"])["surface"]) == (55, "soft")
    assert campaign.settings.get("theme") == "dark"
    assert campaign.add([creature_of("New")]) == [8]  # 7 was deleted


def test_an_upgrade_keeps_a_copy_and_says_what_it_changed_once(window, home, old):
    upgraded, massive, monks, sheets = window().database.notices
    (kept,) = home.glob("*before-upgrade*")
    assert str(kept) in upgraded and rows(kept) == old
    assert "Massive damage" in massive and "Crypt pit" in massive
    assert "follows its score" in sheets
    assert "monk level" in monks and "Shava, Éowyn O'Brien" in monks
    assert (sql(home / FILE, "PRAGMA user_version"), window().database.notices) == ([(VERSION,)], [])


def test_an_upgrade_that_fails_halfway_changes_nothing(window, home, old, monkeypatch):
    def half(connection):
        connection.execute("DELETE FROM creatures")
        raise OSError(0, "The disk has gone")

    monkeypatch.setattr(format_2, "upgrade", lambda each: half(each) if each.in_transaction else [])
    assert not window().database.saving
    assert (rows(home / FILE), list(home.glob("*.fallgui"))) == (old, [])


def test_an_old_campaign_under_a_lock_is_played_and_upgraded_afterwards(window, home, old):
    with locked(home):
        campaign = window()
        hurt(campaign, "Later", **{"Éowyn O'Brien": 7})
        assert named(campaign, "Éowyn O'Brien").figures["monk_level"] == 5
    campaign.database.resume()
    again = window()
    assert (hps(again)["Éowyn O'Brien"], named(again, "Éowyn O'Brien").figures["monk_level"]) == (20, 5)
    assert [rows(each) for each in home.glob("*before-upgrade*")] == [old]


def test_what_is_rescued_from_a_damaged_old_campaign_is_upgraded(window, home, old):
    sql(home / FILE, "DROP TABLE log_names")
    campaign = window()
    assert "Nothing was lost" in campaign.database.notices[0]
    assert (named(campaign, "Éowyn O'Brien").figures["monk_level"], campaign.hazards[0].setup.inputs["massive"]) == (
        5,
        "on",
    )


def test_a_backup_of_format_1_is_restored_whole(campaign, home):
    before = (backup := FIXTURES / "backup-format-1.fallgui").read_bytes()
    campaign.restore(backup)
    assert list(campaign.creatures.values()) == [
        with_sheet(creature_of("Mei", 52, 52, 0, 18, 10, 7, id=5), SLOW_FALL, monk_level=7),
        with_sheet(creature_of("Korg", 85, 100, level=9, id=6), fort=2, bludgeoning="resistant"),
    ]
    massive = {each.name: each.setup.inputs.get("massive") for each in campaign.hazards}
    assert massive == {"Chasm": "on", "Sea cliff": "off", "Well": "on", "Moat": None}
    assert campaign.database.notices[0].endswith("these hazards: Chasm.")
    last, first = campaign.log.page(LogFilter())
    assert (first.result, first.applied) == ("Mei: 0 damage, 52 → 52 HP\nKorg: 15 damage, 100 → 85 HP, prone", True)
    assert (last.working.splitlines()[1], last.setup.inputs["massive"]) == ("  Lethal damage: 20d6 [70]", "on")
    situation = Situation(campaign, lambda: BY_ID["dnd5e"])
    assert situation.scene(BY_ID["dnd35"])["massive"] is True
    assert campaign.party_settings.get("pin/Stone")["inputs"]["massive"] == "on"
    assert situation.someone.figures["monk_level"] == 6
    assert (home / "rules" / "ours.toml").read_bytes() == (FIXTURES / "house-rule-format-1.toml").read_bytes()
    assert backup.read_bytes() == before


def test_a_backup_of_format_2_is_restored_whole(campaign, home):
    campaign.restore(FIXTURES / "backup-format-2.fallgui")
    assert list(campaign.creatures.values()) == [
        with_sheet(creature_of("Mei", 42, 52, 0, 18, 10, 7, id=5), SLOW_FALL, monk_level=4),
        creature_of("Pip", -2, 9, 3, 8, 12, 2, "tiny", ticked=False, id=6),
    ]
    assert (len(campaign.database.notices), campaign.party.name, titles(campaign)) == (1, "Friday", ["Mei · 60 ft"])
    assert [(each.name, each.setup.inputs["jump"], each.setup.inputs["massive"]) for each in campaign.hazards] == [
        ("Leap", "on", "off")
    ]
    someone = Situation(campaign, lambda: BY_ID["dnd5e"]).someone
    assert (body(someone), someone.figures["level"], someone.figures["bludgeoning"]) == ((55, 55, 0), 6, "resistant")
    assert campaign.add([creature_of("New")]) == [8]  # 7 was deleted
    assert (home / "rules" / "ours.toml").read_bytes() == (FIXTURES / "house-rule-format-1.toml").read_bytes()


@pytest.fixture
def format_3(home):
    play = Play(home)
    play.restore(FIXTURES / "backup-format-3.fallgui")
    yield play
    play.campaign.database.close()


# What 1.2.0 held for each of its creatures, by system.
INPUTS_OF_FORMAT_3 = {
    ("Mei", "dnd5e"): {"reaction": "slow-fall", "monk_level": 6, "defences": ()},
    ("Mei", "pf2e"): {"cat_fall": "expert", "edge": "success"},
    ("Mei", "dnd35"): {"check": 9, "swim": 9, "fort": 4, "reduce": (20, "ft")},
    ("Korg", "dnd5e"): {
        "defences": (("bludgeoning", "resistant", 1), ("bludgeoning", "vulnerable", 1)),
        **{"reaction": "liquid", "athletics": -1, "acrobatics": -1},
    },
    ("Korg", "gurps"): {"dr": 4, "swimming": 13, "controlled": True},
    ("Pip", "dnd5e"): {"feather_fall": True, "defences": (("bludgeoning", "immune", 1),)},
    ("Pip", "ramming"): {"athletics": 5},
    ("Pip", "parker"): {"armor": 2},
    ("Deputy", "swade"): {"toughness": 6, "monster": True},
}


@pytest.mark.parametrize("source", ["backup", "party file"])
def test_each_creature_of_1_2_0_keeps_its_defences_and_its_choices(format_3, source):
    creatures = format_3.situation.party
    if source == "party file":
        creatures = [entry.creature for entry in read_party(FIXTURES / "party-1.2.0.csv")]
    by_name = {each.name: each for each in creatures if each.in_party}
    for (name, system), inputs in INPUTS_OF_FORMAT_3.items():
        assert by_name[name].values(BY_ID[system]).items() >= inputs.items(), (name, system)
    assert by_name["Pip"].values(BY_ID["dnd5e"], as_target=True)["target_save"] == 3


def test_every_party_of_format_3_has_the_tabs_the_hazards_and_the_rolls(format_3):
    play = format_3
    for party in play.party.names:
        play.party.open(party)
        assert (play.tabs.game, play.tabs.current, "physics" in play.tabs.open) == (None, "phb", False)
        assert (play.situation.height, play.situation.units) == ((18, "m"), "metres")
        assert ([each.name for each in play.hazards.saved], len(titles(play.campaign))) == (["Leap"], 1)
        assert play.situation.scene(BY_ID["swade"])["surface"] == "water"
        assert (
            play.compared.contenders(None)["pin/Leaping"].values.items()
            >= {"check": 9, "swim": 9, "jump": True}.items()
        )
    play.party.set_game("dnd35")
    assert ([each.name for each in play.hazards.saved], len(titles(play.campaign))) == (["Leap"], 1)
    play.party.start_in("dnd35")
    assert (play.hazards.saved, titles(play.campaign)) == ([], [])


def test_a_choice_of_format_3_lasts_for_the_next_fall_and_no_longer(format_3):
    play = format_3
    play.tabs.show("dnd5e")
    play.roller.roll()
    assert "Feather Fall" in play.log.page(LogFilter())[0].working
    play.roller.apply()
    assert [each.choices.get("dnd5e") for each in play.situation.party] == [None] * 4
    assert named(play.campaign, "Mei").figures["monk_level"] == 6


def test_an_unapplied_roll_of_format_3_says_so_and_is_not_guessed_at(format_3):
    (roll,) = format_3.log.page(LogFilter())
    assert roll.awaits_applying
    with pytest.raises(InputError, match="by hand"):
        format_3.roller.apply_logged(roll)


@pytest.mark.parametrize("source", ["backup", "party file"])
def test_each_creature_of_1_4_0_is_whole(home, source):
    play = Play(home)
    play.restore(FIXTURES / "backup-format-4.fallgui")
    from_file = [entry.creature for entry in read_party(FIXTURES / "party-1.4.0.csv")]
    mei, korg, total, *goblins = party = play.situation.party if source == "backup" else from_file
    assert [mei.all_figures[name] for name in ("hp", "max_hp", "monk_level", "acrobatics")] == [40, 52, 6, 7]
    assert (korg.figures["raging"], korg.figures["piercing"], korg.own) == (
        False,
        "immune",
        {"dnd5e": {"reduce": "30 ft"}},
    )
    assert (total.name, total.all_figures["dex"], total.choices) == ("Total", 3, {"dnd5e": {"feather_fall": "on"}})
    assert [(each.in_party, each.ticked, each.figures["monster"]) for each in goblins] == [(False, False, True)] * 2
    assert [each.imported for each in party] == [{}] * 5
    assert [each.name for each in play.hazards.saved] == ["Pit"]
    play.roller.apply_logged(play.log.page(LogFilter())[0])
    assert [each.all_figures["hp"] for each in play.situation.party[:3]] == [38, 75, 1]
    play.close()


@pytest.mark.parametrize("how", ["restored", "opened"])
def test_a_campaign_of_1_5_0_is_whole_and_its_log_is_indexed(home, how):
    if how == "opened":
        home.mkdir()
        (home / FILE).write_bytes((FIXTURES / "backup-format-5.fallgui").read_bytes())
    play = Play(home)
    if how == "restored":
        play.restore(FIXTURES / "backup-format-5.fallgui")
    assert [each.all_figures["hp"] for each in play.situation.party] == [41, 51, 0, 0, 28, 13]
    assert play.situation.party[1].imported["hp"] == 68
    assert [each.applied for each in play.log.page(LogFilter("grusha"))] == [False, True]
    assert [each.note for each in play.log.page(LogFilter("STRASSE öde"))] == ["Straße over the Öde"]
    assert sql(home / FILE, "SELECT instr(words, 'underbough') > 0 FROM log_words") == [(1,)]
    play.close()


def test_the_steps_lead_to_the_tables_of_a_new_campaign():
    def described(connection):
        statements = [
            "".join(sql.split()) for (sql,) in connection.execute("SELECT ifnull(sql, '') FROM sqlite_master")
        ]
        return statements, [*connection.execute("SELECT * FROM pragma_application_id, pragma_user_version").fetchone()]

    with closing(connect()) as upgraded, closing(blank()) as new:
        migrate(upgraded)
        assert described(upgraded) == described(new)
