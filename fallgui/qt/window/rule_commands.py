"""The menu commands for house rules."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from fallgui.core.errors import InputError
from fallgui.qt.app_model import AppModel
from fallgui.qt.widgets import dialogs


class RuleErrands:
    def __init__(self, hub: AppModel, parent: QWidget, show_tab: Callable[[str], None]) -> None:
        self._hub, self._parent, self._show_tab = hub, parent, show_tab

    def new(self) -> None:
        self._open_editor(None)

    def edit(self) -> None:
        self._open_editor(self._hub.system.id)

    def _open_editor(self, id: str | None) -> None:
        from fallgui.analysis.comparison import Contender
        from fallgui.campaign.renaming import rename_options
        from fallgui.qt.rule_editor import RuleEditor

        hub = self._hub
        hub.reload_rules()
        # As the books have them: a house rule knows nothing of the faller's own defences.
        plain = replace(hub.situation.focus, own={})
        published = [
            Contender(each.tab, each, hub.situation.values(each, plain)) for each in hub.built_in if each.falls
        ]
        published.sort(key=lambda each: each.system is not hub.system)
        try:
            editor = RuleEditor(hub.library, id, published, hub.situation.units, self._parent)
        except InputError as error:  # its file has just been changed or moved
            dialogs.tell(self._parent, "The rule cannot be opened", str(error))
            return
        if editor.exec():
            if editor.saved_id == id and (renamed := editor.form.surfaces.renamed()):
                hub.do(partial(rename_options, hub.campaign, editor.saved_id, "surface", renamed))
            self._show(editor.saved_id)

    def import_file(self, path: Path | None = None) -> None:
        if path := path or dialogs.choose_file(self._parent, "Import a house rule", "House rules (*.toml)"):
            try:
                self._show(self._hub.library.add_file(path))
            except InputError as error:
                dialogs.tell(self._parent, "Nothing was imported", str(error))

    def export(self) -> None:
        system = self._hub.system
        write = partial(self._hub.library.export, system.id)
        dialogs.save_as(self._parent, "Export the house rule", f"{system.title}.toml", "House rules", write)

    def remove(self) -> None:
        hub, system = self._hub, self._hub.system
        question = f"Remove {system.title}? Its file is kept, in {hub.campaign.folder / 'rules' / 'removed'}."
        if dialogs.confirm(self._parent, "Remove the house rule", question, "Remove"):
            hub.do(partial(hub.library.remove, system.id))
            hub.reload_rules()

    def _show(self, id: str) -> None:
        self._hub.reload_rules()
        self._show_tab(id)
