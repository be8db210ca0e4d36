import pytest

from tests.qt.gm import words_in


@pytest.mark.parametrize(
    ("game", "has", "lacks"),
    [
        (
            "dnd5e",
            {"monk_level", "bludgeoning", "piercing", "dex_save", "athletics", "dnd5e.reduce"},
            {"dr", "cat_fall"},
        ),
        ("pf2e", {"cat_fall", "resistance", "reflex", "wounded"}, {"monk_level", "dr", "parker.armor"}),
        ("gurps", {"dr", "gurps.swimming", "major-wound"}, {"level", "size", "raging"}),
        ("old-school", {"parker.armor", "mentzer.save", "huish.training"}, {"raging", "monster"}),
        ("swade", {"toughness", "vigor", "wounds"}, {"hp", "dex"}),
    ],
)
def test_a_sheet_has_only_what_its_game_uses(gm, game, has, lacks):
    gm.play.party.set_game(game)
    shown = gm.on_the_sheet("Zanna", lambda sheet: {name for name, field in sheet.fields.items() if field.isVisible()})
    assert has <= shown and not lacks & shown


def test_a_bonus_follows_its_score_until_it_is_set(gm):
    def use(sheet):
        acrobatics, seen = sheet.fields["acrobatics"], []
        for name, text in (("dex", "18"), ("acrobatics", "7"), ("dex", "8")):
            gm.type_in(sheet.fields[name].box, text)
            seen.append((acrobatics.value, sheet.fields["dex_save"].value))
        gm.click(sheet.follows["acrobatics"])
        return [*seen, acrobatics.value]

    assert gm.on_the_sheet("Zanna", use) == [(4, 4), (7, 4), (7, -1), -1]


def test_a_bad_figure_gets_a_message_and_changes_nothing(gm):
    def use(sheet):
        gm.type_in(sheet.fields["hp"].box, "33")
        gm.type_in(sheet.fields["dex"].box, "quick")
        gm.type_in(sheet.name, " ")
        sheet.accept()
        return sheet.isVisible(), words_in(sheet)

    is_open, words = gm.on_the_sheet("Zanna", use)
    assert is_open and all(each in words for each in ("may not exceed Max HP", '"quick"', "Name takes"))
    assert not gm.play.history.done


def test_an_unhurt_creatures_hp_follow_its_maximum(gm):
    for name in ("Zanna", "Merric"):
        gm.on_the_sheet(name, lambda sheet: gm.type_in(sheet.fields["max_hp"].box, "75"))
    assert gm.hp == [75, 43, 41, 38]
