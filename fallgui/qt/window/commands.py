"""Menu commands that open a dialog. Each imports its dialog when it is asked for, to keep the start quick."""

import time
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication

from fallgui import __version__
from fallgui.qt.widgets import dialogs
from fallgui.qt.window.tab_bar import COMPARE, PREP
from fallgui.storage.campaign_file import BACKUP_SUFFIX

if TYPE_CHECKING:
    from PySide6.QtGui import QSessionManager

    from fallgui.qt.window.main_window import MainWindow


def jump(window: "MainWindow") -> None:
    from fallgui.qt.window.jump import JumpDialog

    places: dict[str, tuple[str, ...]] = {key: (title,) for key, title in window.tabs.titles.items()}
    places |= {id: (system.title, system.tab, id, system.game) for id, system in window.hub.systems.items()}
    dialog = JumpDialog(places, QApplication.activeWindow() or window)
    if dialog.exec():
        window.tabs.show(dialog.chosen)


def pin(window: "MainWindow") -> None:
    from fallgui.play.pins import ask_to_pin

    if window.commit() and ask_to_pin(window.hub, window.hub.system, window):
        window.tabs.show(COMPARE)


def cheat_sheet(window: "MainWindow") -> None:
    from fallgui.play.pins import shown_contenders
    from fallgui.qt.sheets.dialog import SheetDialog, SheetSource

    if not window.commit():
        return
    hub, situation = window.hub, window.hub.situation
    source = SheetSource(
        kind={COMPARE: "comparison", PREP: "party"}.get(window.tabs.current, "system"),
        system=hub.system,
        systems=list(hub.systems.values()),
        values=situation.values,
        scene=situation.scene,
        compared=partial(shown_contenders, hub),
        fallers=[*situation.party, situation.someone],
        party_name=hub.campaign.party.name,
        party=situation.party,
        hazards=hub.campaign.hazards,
        log=hub.campaign.log.between,
        units=situation.units,
    )
    SheetDialog(source, window).exec()


def back_up(window: "MainWindow") -> bool:
    """False if none was made."""
    from fallgui.storage import backup

    window.hub.save()
    name = f"Campaign {time.strftime('%Y-%m-%d')}.{BACKUP_SUFFIX}"
    write = partial(backup.back_up, window.hub.campaign)
    if path := dialogs.save_as(window.in_use, "Back up campaign", name, "Campaign backups", write):
        window.mention(f"The campaign is backed up in {path}.")
    return path is not None


def may_quit(window: "MainWindow") -> bool:
    """While saving is off, asks until a backup is made, or the GM gives up the work or stays."""
    hub, keep, drop = window.hub, "Back up and quit…", "Quit and lose the work"
    hub.resume_saving()
    while hub.trouble:
        text = (
            f"{hub.trouble}\n\nWhat you have done since is not saved yet. Back it up to another folder or disk, "
            "or wait: if saving resumes, fallgui saves everything and quits."
        )
        answer = dialogs.choose(window.in_use, "Saving is off", text, keep, drop, default=keep, moot=hub.saving_resumed)
        if hub.trouble and (answer != keep or back_up(window)):
            return bool(answer)
    return True


def log_out(window: "MainWindow", session: "QSessionManager") -> None:
    """The system is shutting down, and will not close the window first."""
    window.hub.save()
    if window.hub.trouble and session.allowsInteraction() and not may_quit(window):
        session.cancel()


def restore(window: "MainWindow") -> None:
    from fallgui.storage import backup

    hub = window.hub
    path = dialogs.choose_file(window, "Restore a backup", f"Campaign backups (*.{BACKUP_SUFFIX})")
    question = "It replaces your parties, hazards and roll log. They are backed up first, in your data folder."
    if not path or not dialogs.confirm(window, "Restore a backup", question, "Restore"):
        return

    def replace() -> None:
        kept = backup.restore(hub.campaign, path)
        hub.situation.recall()
        hub.reload_rules()
        window.tabs.restore()
        window.notices.mention(f"The backup is restored. A copy of what it replaced is kept in {kept}.")

    hub.save()
    hub.do(replace, lambda why: dialogs.tell(window, "Nothing was restored", why))


def manual(window: "MainWindow") -> None:
    from fallgui.qt.help.manual_window import show_manual

    show_manual(window, window.tabs.current)


def about(window: "MainWindow") -> None:
    text = (
        f"fallgui {__version__}\n\nFalling damage, ramming and firearms for game masters. It is unofficial, and "
        f"the games' names are their owners' trademarks. The manual credits every rule.\n\n"
        f"Your data is in {window.hub.campaign.folder}."
    )
    dialogs.message_box(window, "About fallgui", text, "Information").exec()
