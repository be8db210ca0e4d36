import pytest

from fallgui.campaign.monsters import listed_monsters, matching_monsters, numbered, read_order
from tests.campaign.scenes import creature_of
from tests.systems.support import BY_ID

SRD = listed_monsters("srd-monsters.csv", "2024")


def test_the_list_has_the_srds_330_with_their_sheets():
    by_name = {each.name: each.values(BY_ID["dnd5e"]) for each in SRD}
    assert len(by_name) == 330
    assert by_name["Ogre"].items() >= {"hp": 68, "max_hp": 68, "size": "large", "athletics": 4}.items()
    assert by_name["Skeleton"]["defences"] == (("bludgeoning", "vulnerable", 1), ("poison", "immune", 1))
    assert ("bludgeoning", "resistant", 1) in by_name["Ghost"]["defences"]
    assert by_name["Adult Red Dragon"]["reduce"] == (80, "ft")


def test_the_list_of_2014_has_its_own_318():
    hps = {each.name: each.figures["hp"] for each in listed_monsters("srd-monsters.csv", "2014")}
    assert (len(hps), hps["Ogre"]) == (318, 59)


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("goblin", "Goblin Warrior"),
        ("GOBLINS", "Goblin Warrior"),
        ("gob", "Goblin Warrior"),
        ("goblin boss", "Goblin Boss"),
        ("ogre", "Ogre"),
        ("wolves", "Wolf"),
        ("harpies", "Harpy"),
        ("zombies", "Zombie"),
        ("red dragon young", "Young Red Dragon"),
        ("will-o'", "Will-o'-Wisp"),
    ],
)
def test_the_plain_kind_comes_first(typed, first):
    assert matching_monsters(typed, SRD)[0].name == first


@pytest.mark.parametrize("typed", ["beholder", "(", "[a", "\\"])
def test_what_is_not_listed_matches_nothing(typed):
    assert matching_monsters(typed, SRD) == []


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("3 goblin", (3, "goblin", "")),
        ("3x goblin", (3, "goblin", "")),
        (" 2 × cave bear, 40 HP ", (2, "cave bear", "40")),
        ("xorn", (1, "xorn", "")),
        ("2 xorn", (2, "xorn", "")),
        ("3", (3, "", "")),
    ],
)
def test_an_order_is_a_number_a_name_and_hp(text, order):
    assert read_order(text) == order


def test_monsters_are_numbered_on_from_those_that_are_there():
    def names(number, *taken):
        return [each.name for each in numbered(creature_of("Orc"), number, taken)]

    assert (names(1), names(2), names(2, "Orc"), names(1, "Orc 1", "Orc 2")) == (
        ["Orc"],
        ["Orc 1", "Orc 2"],
        ["Orc 2", "Orc 3"],
        ["Orc 3"],
    )
