"""Every menu action, and with them every keyboard shortcut."""

from functools import partial

from fallgui.play.commands.party import WHOLE_PARTY
from fallgui.qt.window import backups, commands, rule_commands
from fallgui.qt.window.main_window import MainWindow
from fallgui.qt.window.menus import SEPARATOR, Action, MenuTable, Submenus


def _on_a_house_rule(window: MainWindow) -> bool:
    return window.play.tabs.current in window.play.rules.library.systems


MENUS: MenuTable[MainWindow] = {
    "&File": (
        Action("&Cheat sheet…", commands.cheat_sheet, ("Ctrl+P",)),
        Action("Print &hazards…", lambda w: commands.cheat_sheet(w, "hazards")),
        SEPARATOR,
        Action("&Import a party…", lambda w: w.party.import_files(), ("Ctrl+I",)),
        Action("&Export the party as CSV…", lambda w: w.party.export()),
        Action("Export the log as &Markdown…", lambda w: w.log.export("md")),
        Action("Export the &log as CSV…", lambda w: w.log.export("csv")),
        SEPARATOR,
        Action("&Back up campaign…", lambda w: backups.back_up(w.model, w)),
        Action("&Restore a backup…", lambda w: backups.restore(w.model, w)),
        SEPARATOR,
        Action("&Quit", MainWindow.quit, ("Ctrl+Q",), on_gm_screen=True),
    ),
    "&Edit": (
        Action(
            "Undo",
            lambda w: w.model.attempt(w.play.undo),
            ("Ctrl+Z",),
            on_gm_screen=True,
            enabled=lambda w: bool(w.play.to_undo),
            label=lambda w: commands.undo_text("Undo", w.play.to_undo),
        ),
        Action(
            "Redo",
            lambda w: w.model.attempt(w.play.redo),
            ("Ctrl+Shift+Z", "Ctrl+Y"),
            on_gm_screen=True,
            enabled=lambda w: bool(w.play.to_redo),
            label=lambda w: commands.undo_text("Redo", w.play.to_redo),
        ),
        SEPARATOR,
        Action("&Add a creature", MainWindow.add_characters, ("Ctrl+N",)),
        Action("Add &monsters", MainWindow.add_monsters, ("Ctrl+Shift+N",)),
        Action(
            "&Clear the monsters",
            lambda w: w.model.attempt(w.play.roster.clear_monsters),
            enabled=lambda w: not all(each.in_party for each in w.play.situation.party),
        ),
        Action("&Paste creatures…", lambda w: w.party.paste(), ("Ctrl+V",)),
        Action("&Open the creature's sheet…", commands.creature_sheet, ("Ctrl+O",), on_gm_screen=True),
        SEPARATOR,
        Action("&Heal…", lambda w: w.in_use.health.heal(), ("Ctrl+Shift+H",), on_gm_screen=True),
        Action("&Damage…", lambda w: w.in_use.health.damage(), ("Ctrl+Shift+D",), on_gm_screen=True),
        Action(
            "&Bless the ticked",
            lambda w: w.in_use.health.boost(),
            ("Ctrl+Shift+B",),
            on_gm_screen=True,
            enabled=lambda w: w.play.health.sheet.boost is not None,
        ),
        Action("&Full rest", lambda w: w.health.rest()),
        SEPARATOR,
        Action("&Save as a hazard…", lambda w: w.hazards.save_new(), ("Ctrl+S",)),
    ),
    "&Roll": (
        Action("&Roll", lambda w: w.model.roll(), ("Ctrl+R",), on_gm_screen=True),
        Action("&Enter my dice", lambda w: w.model.ask_for_dice(), ("Ctrl+E",), on_gm_screen=True),
        Action("&Apply", lambda w: w.model.apply(), ("Ctrl+Return", "Ctrl+Enter"), on_gm_screen=True),
        Action("C&hange a result", commands.go_to_changes, ("Ctrl+J",), on_gm_screen=True),
        *(
            Action(
                f"Change row &{row}",
                partial(commands.change_row, row),
                (f"Ctrl+{row}",),
                on_gm_screen=True,
                is_listed=False,
            )
            for row in range(1, 10)
        ),
        Action("&Close the result", commands.close_the_result, ("Esc",), on_gm_screen=True),
        SEPARATOR,
        Action("&Find a hazard…", lambda w: w.in_use.hazards.pick(), ("Ctrl+F",), on_gm_screen=True),
        Action(
            "The last &scene again",
            lambda w: w.model.attempt(w.play.scene.bring_back),
            ("Ctrl+Shift+R",),
            on_gm_screen=True,
        ),
        Action("A &plain fall", lambda w: w.model.attempt(w.play.scene.clear), ("Ctrl+Shift+P",), on_gm_screen=True),
        SEPARATOR,
        Action("&Type the height", commands.go_to_height, ("Ctrl+L",), on_gm_screen=True),
        Action("Height &up", lambda w: w.in_use.height_field.stride(1), ("Ctrl+Up",), on_gm_screen=True),
        Action("Height &down", lambda w: w.in_use.height_field.stride(-1), ("Ctrl+Down",), on_gm_screen=True),
        SEPARATOR,
        Action(
            "The &whole party falls",
            lambda w: w.model.attempt(w.play.party.choose, WHOLE_PARTY),
            ("Ctrl+0",),
            on_gm_screen=True,
        ),
        Action("&Go to the party", commands.go_to_party, ("Ctrl+T",), on_gm_screen=True),
        Action("Roll a&ny dice", commands.go_to_dice, ("Ctrl+D",)),
    ),
    "&Systems": (
        Action("&Jump to…", commands.jump, ("Ctrl+K",), on_gm_screen=True),
        # On macOS, Qt's Ctrl is Cmd, and Cmd+Tab is the system's.
        Action("&Next tab", lambda w: w.play.tabs.step(1), ("Ctrl+Tab", "Ctrl+PgDown"), ("Meta+Tab", "Ctrl+PgDown")),
        Action(
            "&Previous tab",
            lambda w: w.play.tabs.step(-1),
            ("Ctrl+Shift+Tab", "Ctrl+PgUp"),
            ("Meta+Shift+Tab", "Ctrl+PgUp"),
        ),
        Action("&Close this tab", lambda w: w.play.tabs.close(w.play.tabs.current), ("Ctrl+W",)),
        Action("Pin these &settings to Compare…", commands.pin),
        SEPARATOR,
        Submenus(commands.game_menus),
        Action("New &house rule…", lambda w: rule_commands.open_editor(w.model, w)),
        Action("&Fit a house rule to goals…", lambda w: rule_commands.open_editor(w.model, w, to_fit=True)),
        Action(
            "&Edit this house rule…",
            lambda w: rule_commands.open_editor(w.model, w, w.play.tabs.system.id),
            enabled=_on_a_house_rule,
        ),
        Action("&Import a house rule…", lambda w: rule_commands.import_file(w.model, w)),
        Action("E&xport this house rule…", lambda w: rule_commands.export(w.model, w), enabled=_on_a_house_rule),
        Action("&Remove this house rule", lambda w: rule_commands.remove(w.model, w), enabled=_on_a_house_rule),
    ),
    "&View": (
        Action("&GM screen", MainWindow.toggle_gm_screen, ("Ctrl+G",), on_gm_screen=True),
        Action("Next &chart", commands.next_chart, ("Ctrl+Shift+C",)),
        Action("&Rule notes", commands.toggle_notes, ("Ctrl+B",)),
        SEPARATOR,
        Action("&Metres", commands.toggle_units, ("Ctrl+Shift+M",), on_gm_screen=True, checked=commands.in_metres),
        Action("&Dark theme", commands.toggle_theme, checked=commands.is_dark),
        SEPARATOR,
        Action(
            "Party", lambda w: w.party_dock.toggleViewAction().trigger(), checked=lambda w: w.party_dock.isVisible()
        ),
        Action("Roll log", lambda w: w.log_dock.toggleViewAction().trigger(), checked=lambda w: w.log_dock.isVisible()),
    ),
    "&Help": (
        Action("&Manual", commands.manual, ("F1",), on_gm_screen=True),
        Action("&About fallgui", commands.about),
    ),
}
