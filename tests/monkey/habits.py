"""What the monkey does on a whim, with whatever is in front of it."""

import shutil

from fallgui.storage.home import resource
from tests.campaign.scenes import FIXTURES
from tests.monkey.desktop import SCREEN

NUMBERS = ["0", "1", "3", "6", "12", "18", "25", "40", "70", "200", "-6", "+4", "27/32", "=-3", "9 m", "2d8", "1500"]
WORDS = [
    "Korg",
    "3 goblin",
    "6 ogre",
    "<b>x</b>",
    "R&D",
    "4d10",
    "pit",
    "gurps",
    "lots",
    "1d6+",
    "2d6 fire dex 13",
    "dwarf rogue 7",
    "99999999",
    "5'6\"",
]
PLAY_KEYS = ["ctrl+r", "ctrl+r", "ctrl+Return", "ctrl+Return", "ctrl+z", "ctrl+y", "ctrl+Up", "ctrl+Down", "Escape"]
MOVING_KEYS = ["ctrl+Next", "ctrl+Prior", "ctrl+0", "ctrl+z", "ctrl+r", "ctrl+g", "ctrl+shift+m", "ctrl+w"]
OTHER_KEYS = ["ctrl+e", "ctrl+j", "ctrl+l", "ctrl+t", "ctrl+d", "ctrl+b", "ctrl+n", "ctrl+shift+n", "ctrl+shift+c"]
SCENE_KEYS = ["ctrl+f", "ctrl+shift+r", "ctrl+shift+r", "ctrl+shift+p", "ctrl+shift+b"]
ROW_KEYS = [f"ctrl+{row}" for row in (1, 1, 2, 3, 4, 6, 9)]
RULINGS = ["none", "half", "double", "0", "7", "999", "-4", "lots", ""]
CALLS = ["s", "f", "cs", "cf", "4", "12", "19", "31", "maybe", "", ""]
PLAIN_KEYS = ["Tab", "Tab", "shift+Tab", "Return", "space", "Up", "Down", "Left", "Right", "F2", "BackSpace", "Menu"]
FILES = {  # by the title of the dialog that asks for one
    "Import a party": FIXTURES / "party-1.4.0.csv",
    "Restore a backup": FIXTURES / "backup-format-5.fallgui",
    "Import a house rule": resource("rules/07-injuries.toml"),
}
SCREENS = ("MainWindow", "GmScreen")


def anything(hands):
    top = hands.seen["top"]
    if top == "QFileDialog":
        answer_for_a_file(hands)
    elif top == "QPrintDialog":
        hands.press("Escape")
    elif top == "popup":
        use_a_popup(hands)
    else:
        habits = AT_THE_TABLE if top in SCREENS else IN_A_DIALOG
        hands.chance.choices(list(habits), list(habits.values()))[0](hands)


def answer_for_a_file(hands):
    """Only ever names a file in the monkey's own folder, since a click in this dialog can reach any other."""
    folder, sample = hands.desktop.folder / "files", FILES.get(hands.seen["title"])
    if hands.chance.random() < 0.8:
        hands.type(f"{shutil.copy(sample, folder) if sample else folder / str(len(hands.done))}\n")
    if not hands.look(lambda seen: seen["top"] != "QFileDialog", seconds=0.3):
        hands.press("Escape")


def use_a_popup(hands):
    controls = [each for each in hands.seen["controls"] if each.name != "Quit"]
    if controls and hands.chance.random() < 0.85:
        hands.click(hands.chance.choice(controls))
    else:
        hands.press("Escape")


def one_of(hands, *kinds):
    found = [each for each in hands.seen["controls"] if each.kind in kinds]
    return hands.chance.choice(found) if found else None


def clicking(*kinds, button=1, times=1):
    def click(hands):
        if control := one_of(hands, *kinds):
            hands.click(control, button, times)

    return click


def pressing(keys):
    return lambda hands: hands.press(hands.chance.choice(keys))


def type_here(hands):
    hands.type(hands.chance.choice(NUMBERS * 2 + WORDS) + hands.chance.choice(["\n", "\n", "\t", ""]))


def fill_in(hands):
    if box := one_of(hands, "box"):
        hands.click(box)
        hands.press("ctrl+a")
        type_here(hands)


def edit_a_cell(hands):
    hands.press("ctrl+t")
    hands.press(hands.chance.choice(["Right", "Down", "Up"]))
    type_here(hands)


def leave_it_half_typed(hands, leave=None):
    if box := one_of(hands, "box"):
        hands.click(box)
        hands.press("ctrl+a")
        hands.type(hands.chance.choice(NUMBERS))
        (leave or hands.chance.choice([clicking("tab"), pressing(MOVING_KEYS), clicking("button")]))(hands)


def drag(hands):
    if slider := one_of(hands, "slider"):
        is_interrupted = hands.seen["top"] in SCREENS and hands.chance.random() < 0.2
        hands.drag(slider, hands.chance.choice(MOVING_KEYS) if is_interrupted else None)


def hurry(hands):
    """Changes tab, rolls, applies and undoes without waiting for the window."""
    hands.in_a_hurry = True
    tabs = hands.find("tab")
    for _ in range(hands.chance.randint(3, 12)):
        if tabs and hands.chance.random() < 0.4:
            hands.click(hands.chance.choice(tabs))
        else:
            hands.press(hands.chance.choice(PLAY_KEYS))
    hands.in_a_hurry = False
    hands.look()


def overrule(hands):
    """Rolls, and changes checks, damage and conditions in the rows of the result, by mouse and by key."""
    hands.press("ctrl+r")
    for _ in range(hands.chance.randint(2, 10)):
        boxes = hands.find("box", "Damage to ")
        names = [each.name.removeprefix("Damage to ") for each in boxes]
        starts = tuple(start for name in names for start in (f"{name}, ", f"Change the roll for {name}"))
        buttons = [each for each in hands.find("button") if each.name.startswith(starts)]
        which = hands.chance.random()
        if hands.seen["top"] not in SCREENS:
            anything(hands)
        elif which < 0.2 and boxes:
            hands.click(hands.chance.choice(boxes))
            hands.press("ctrl+a")
            hands.type(hands.chance.choice(RULINGS) + hands.chance.choice(["\n", "\t", " "]))
        elif which < 0.7 and buttons:
            hands.click(hands.chance.choice(buttons))
        else:
            hands.press(hands.chance.choice(ROW_KEYS))


def call_the_saves(hands):
    hands.press("ctrl+e")
    hands.type("\t".join(hands.chance.choices(CALLS, k=hands.chance.randint(1, 4))) + "\n")


def close_from_the_title_bar(hands):
    """Waits to see that the dialog is not closing anyway, or the key would quit the main window."""
    dialog = hands.seen["id"]
    if hands.seen["title"] and not hands.look(lambda seen: seen["id"] != dialog, seconds=0.15):
        hands.press("alt+F4")


def resize(hands):
    hands.resize(*(hands.chance.randint(int(0.4 * most), most - 40) for most in SCREEN))


AT_THE_TABLE = {
    hurry: 10,
    overrule: 6,
    call_the_saves: 3,
    pressing(SCENE_KEYS): 5,
    pressing(PLAY_KEYS): 18,
    pressing(MOVING_KEYS): 5,
    pressing(OTHER_KEYS): 6,
    pressing(PLAIN_KEYS): 7,
    clicking("button"): 16,
    clicking("button", "list", "tab", times=2): 2,
    clicking("tab"): 8,
    clicking("list"): 8,
    clicking("combo"): 5,
    clicking("menu"): 3,
    clicking("list", "slider", "tab", button=3): 3,
    clicking("list", "slider", "tab", "box", button=5, times=3): 2,
    drag: 10,
    fill_in: 5,
    type_here: 3,
    edit_a_cell: 3,
    leave_it_half_typed: 6,
    resize: 3,
}
IN_A_DIALOG = {
    clicking("button"): 10,
    clicking("combo", "list", "tab"): 8,
    clicking("list", times=2): 1,
    pressing(PLAIN_KEYS): 4,
    pressing(["Escape"]): 1,
    close_from_the_title_bar: 1,
    drag: 5,
    fill_in: 5,
    type_here: 2,
    resize: 1,
}
