"""Upgrading what 1.6.0 wrote. Each logged result here is the one that 1.6.0 gave."""

import json
import shutil

import pytest

from fallgui.campaign.log import LogFilter
from fallgui.play.play import Play
from tests.campaign.scenes import FILE, FIXTURES, hps, named, sql
from tests.systems.support import BY_ID

BACKUP = FIXTURES / "backup-format-6.fallgui"
KILLS = "A sixth level of Exhaustion is death in 5e, so these house rules can now kill: Exhaustion."


@pytest.fixture
def file(home):
    """The campaign and its house rules in the data folder, before anything has opened them."""
    (home / "rules").mkdir(parents=True)
    shutil.copyfile(BACKUP, home / FILE)
    for name, content in sql(home / FILE, "SELECT * FROM rule_files"):
        (home / "rules" / name).write_bytes(content)
    sql(home / FILE, "DROP TABLE rule_files")
    return home / FILE


@pytest.fixture
def opened(file, home):
    plays = []

    def open_party(name):
        plays.append(play := Play(home))
        play.party.open(next(id for id, each in play.campaign.parties.items() if each.name == name))
        return play

    yield open_party
    for play in plays:
        play.close()


def notices_on_opening(home, restoring=None):
    play, told = Play(home), []
    play.events.noticed.connect(told.append)
    if restoring:
        play.restore(restoring)
    play.saving.pass_on_notices()
    play.close()
    return told


def logged(play, note):
    return next(each for each in play.log.page(LogFilter()) if each.note == note)


def set_setting(file, key, value):
    sql(file, "REPLACE INTO settings VALUES (?, ?)", key, json.dumps(value))


def mean(system, values):
    return system.odds(system.prepare(values))["faller"].damage.mean


def test_the_notices_name_what_changed_and_come_once(file, home):
    assert notices_on_opening(home)[1:] == [
        "A 5e party now has an edition, which is 2024 for Monday, Tuesday. "
        "Give each character its class and species on its sheet, and its saves and defences follow.",
        "Some rules have been corrected for Wednesday, Thursday, Friday. The changelog has each changed result.",
        "Extra damage that is named after a type, such as poison, is now of that type in Venom pit, Brazier, Grave, "
        "and in the pinned Flames, and in what is set up on a tab.",
        "Exhaustion, Poisoned and Restrained are now 5e's own, and count in the rolls of Korg, Mei. "
        "A sixth level of Exhaustion is death, so it has been lowered to 5 for Korg.",
        "Taking a flying speed off a 5e fall is now an option of the party. It is on for Monday, where a character "
        "flies. It is off for Gargoyle, who will fall the whole way until you turn it on.",
        KILLS,
        "Set each creature's save bonus on its sheet, where these house rules now look for it: Dread.",
    ]
    assert notices_on_opening(home) == []


def test_a_restored_backup_names_the_rules_that_came_with_it(home):
    assert notices_on_opening(home, restoring=BACKUP).count(KILLS) == 1
    assert notices_on_opening(home) == []


def test_an_extra_that_is_named_after_a_type_has_it_unless_another_was_chosen(opened):
    play = opened("Monday")
    inputs = {each.name: each.setup.inputs for each in play.hazards.saved}
    assert (inputs["Venom pit"].get("extra_type"), inputs["Venom pit"]["extra2_type"]) == (None, "poison")
    assert (inputs["Brazier"]["extra_type"], inputs["Hot rocks"]["extra_type"]) == ("fire", "bludgeoning")
    assert logged(play, "poisoned pit").setup.inputs["extra2_type"] == "poison"
    assert play.situation.scene(BY_ID["dnd5e"])["extra_type"] == "fire"
    assert play.compared.contenders(None)["pin/Flames"].values["extra_type"] == "fire"
    assert opened("Thursday").hazards.saved[0].setup.inputs["extra_type"] == "void"


@pytest.mark.parametrize(
    ("system", "game", "type"),
    [("dnd5e", "pf2e", "other"), ("house:ours", "pf2e", "void"), ("house:ours", "", "other")],
)
def test_a_games_own_type_is_a_type_only_in_that_game(file, opened, system, game, type):
    sql(file, "UPDATE parties SET game = ? WHERE name = 'Monday'", game)
    set_setting(file, f"party/2/scene/{system}", {"extra3": "1d6", "extra3_name": " Void", "extra3_type": "other"})
    assert opened("Monday").campaign.party_settings.get(f"scene/{system}")["extra3_type"] == type


def test_carried_conditions_become_5es_own_and_kill_nobody(opened):
    campaign = opened("Monday").campaign
    korg, mei = named(campaign, "Korg"), named(campaign, "Mei")
    assert (korg.figures["dnd5e:exhaustion"], korg.alive, "Carries: Exhaustion" in korg.figures) == (5, True, False)
    assert mei.figures == {
        **{"hp": 60, "max_hp": 60, "dnd5e:exhaustion": 2, "dnd5e:poisoned": True, "Carries: Shaken": True},
        "dnd5e:cha_save": 4,  # from its house rule's own input
    }
    assert named(opened("Wednesday").campaign, "Tordek").figures["Carries: Exhaustion"] == 7


@pytest.mark.parametrize(("party", "flier", "dice"), [("Monday", "Kree", 3), ("Tuesday", "Gargoyle", 6)])
def test_fliers_are_on_only_where_a_character_flew(opened, party, flier, dice):
    play, system = opened(party), BY_ID["dnd5e"]
    play.scene.clear_stages(system)
    scene, own = play.situation.scene(system), named(play.campaign, flier).values(system)
    assert (scene["edition"], own["reduce"].amount > 0) == ("2024", True)
    assert mean(system, scene | own | system.read({"height": "60 ft"})) == pytest.approx(3.5 * dice)


def test_a_pin_keeps_its_flying_speed_without_the_option(file, opened):
    sql(file, "DELETE FROM creatures WHERE name = 'Kree'")
    pin = opened("Monday").compared.contenders(None)["pin/Wings"]
    assert (pin.misfit, mean(pin.system, pin.values | pin.system.read({"height": "60 ft"}))) == (
        "",
        pytest.approx(10.5),
    )


@pytest.mark.parametrize(
    ("party", "note", "left"),
    [
        ("Monday", "flier", {"Kree": 37}),
        ("Monday", "rage", {"Korg": 77}),
        ("Monday", "ramming", {"Korg": 90}),
        ("Monday", "poisoned pit", {"Korg": 57, "Bo": 37}),
        ("Wednesday", "spikes", {"Tordek": 42}),
        ("Thursday", "basic save", {"Ezren": 58}),
    ],
)
def test_a_waiting_roll_applies_as_it_was_logged(file, opened, party, note, left):
    sql(file, """UPDATE creatures SET figures = json_remove(figures, '$."Carries: Exhaustion"')""")
    play = opened(party)
    play.roller.apply_logged(logged(play, note))
    assert (play.current.problem, logged(play, note).applied) == ("", True)
    assert hps(play.campaign).items() >= left.items()


def test_a_waiting_roll_is_shown_again_where_exhaustion_now_changes_it(opened):
    play = opened("Monday")
    play.roller.apply_logged(logged(play, "poisoned pit"))
    assert (play.current.asking, logged(play, "poisoned pit").applied) == (None, False)
    assert play.current.problem.startswith("Korg has changed")


@pytest.mark.parametrize("note", ["incapacitation 8", "incapacitation 9"])
def test_a_roll_against_incapacitation_keeps_its_dice(opened, note):
    play = opened("Friday")
    play.roller.apply_logged(logged(play, note))
    assert (play.current.asking, logged(play, note).applied) == (None, True)


def test_a_strangers_escape_is_kept(opened):
    assert opened("Monday").situation.scene(BY_ID["ramming"])["target_acrobatics"] == 9


def test_a_stored_escape_is_not_lost_beside_stored_skills(file, opened):
    skills = {"target_athletics": "+0", "target_acrobatics": "+0"}
    set_setting(file, "party/2/scene/ramming", {"target_escape": "+9", **skills})
    assert opened("Monday").situation.scene(BY_ID["ramming"]).items() >= dict.fromkeys(skills, 9).items()


def test_basic_fantasy_keeps_the_save_that_an_extra_showed(file, opened):
    set_setting(file, "party/2/scene/bfrpg", {"extra": "1d6", "extra_dc": "14"})
    assert opened("Monday").situation.scene(BY_ID["bfrpg"])["extra_save"] == "Petrification"


@pytest.mark.parametrize(
    ("stored", "height"), [("35 ft", (7, "squares")), ("5 ft", (1, "squares")), ("32 ft", (32, "ft"))]
)
def test_draw_steel_counts_a_whole_height_in_squares(file, opened, stored, height):
    set_setting(file, "party/7/height", stored)
    assert (opened("Saturday").situation.height, opened("Monday").situation.height) == (height, (10, "ft"))


@pytest.mark.parametrize(("system", "hp"), [("draw-steel", 44), ("dnd5e", 44), ("gurps", 10), ("daggerheart", 6)])
def test_someone_has_the_stored_hp_except_in_a_game_with_its_own_that_nobody_plays(opened, system, hp):
    play = opened("Sample party")
    play.tabs.show(system)
    assert play.situation.someone.all_figures["max_hp"] == hp


@pytest.mark.parametrize("garbled", [None, 7, "reduce {", [[1], "extra"], {"inputs": [], "system": {}, "figures": 1}])
def test_garbled_values_do_not_stop_it(file, home, garbled):
    text = json.dumps(garbled)
    sql(file, "UPDATE settings SET value = ? WHERE key GLOB 'party/*' OR key = 'someone'", text)
    sql(file, "UPDATE creatures SET figures = ?, own = ?, imported = ? WHERE id % 2", text, text, text)
    sql(file, "UPDATE hazards SET setup = ?", text)
    sql(file, "UPDATE log SET setup = ?, replay = iif(id % 2, ?, '{\"dice')", text, text)
    assert not any("damaged" in each for each in notices_on_opening(home))
    assert sql(file, "SELECT count(*) FROM log, pragma_user_version WHERE user_version > 6") == [(9,)]


@pytest.mark.parametrize("garbled", [None, 7.5, [1], {"a": 1}, "x"])
def test_garbled_inputs_and_figures_do_not_stop_it(file, opened, garbled):
    names = ("extra", "extra_name", "extra_type", "check", "athletics", "target_escape", "reduce", "bonus_wis")
    inputs = dict.fromkeys(names, garbled)
    set_setting(file, "party/2/scene/dnd5e", inputs | {"check": "+3", "extra_name": "fire"})
    set_setting(file, "party/2/pin/Odd", {"system": "dnd5e", "inputs": inputs})
    figures, own = {"hp": 5, "Carries: Exhaustion": garbled}, {"dnd5e": inputs, "house:dread": inputs}
    sql(file, "UPDATE creatures SET figures = ?, own = ? WHERE name = 'Bo'", json.dumps(figures), json.dumps(own))
    play = opened("Monday")
    assert (named(play.campaign, "Bo").figures, play.campaign.database.saving) == ({"hp": 5}, True)


def test_a_house_rule_that_was_only_looked_at_is_not_the_rule_in_play(file, home, opened):
    ((id,),) = sql(file, "SELECT id FROM parties WHERE name = 'Monday'")
    rule = f"house:{next((home / 'rules').iterdir()).stem}"
    sql(file, f"""INSERT OR REPLACE INTO settings (key, value) VALUES ('party/{id}/system', '"{rule}"')""")
    assert any("Monday" in each and "Play by this" in each for each in notices_on_opening(home))
    play = opened("Monday")
    assert rule in play.rules.systems and play.tabs.rule.id == "dnd5e"
