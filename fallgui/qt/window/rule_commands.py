"""The menu commands for house rules."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from fallgui.analysis.comparison import Contender
from fallgui.campaign.creature import Creature
from fallgui.core.errors import InputError
from fallgui.core.system import System
from fallgui.qt.app_model import AppModel
from fallgui.qt.widgets import dialogs


def open_editor(model: AppModel, parent: QWidget, id: str | None = None) -> None:
    """With no id, for a new rule."""
    from fallgui.qt.rule_editor import RuleEditor

    play, situation = model.play, model.play.situation
    play.saving.reload_rules()
    # As the books have them: a house rule knows nothing of the faller's own defences.
    published = [
        Contender(each.tab, each, situation.scene(each) | _without_defences(each, situation.focus))
        for each in play.rules.built_in
        if each.falls
    ]
    published.sort(key=lambda each: each.system is not play.system)
    try:
        editor = RuleEditor(play.rules.library, id, published, situation.units, parent)
    except InputError as error:  # its file has just been changed or moved
        dialogs.tell(parent, "The rule cannot be opened", str(error))
        return
    if editor.exec():
        renamed = editor.form.surfaces.renamed() if editor.saved_id == id else {}
        model.attempt(play.show_rule, editor.saved_id, renamed)


def _without_defences(system: System[Any], creature: Creature) -> dict[str, Any]:
    return {name: value for name, value in creature.values(system).items() if not system.declared[name].is_setting}


def import_file(model: AppModel, parent: QWidget, path: Path | None = None) -> None:
    if path := path or dialogs.choose_file(parent, "Import a house rule", "House rules (*.toml)"):
        try:
            model.play.import_rule(path)
        except InputError as error:
            dialogs.tell(parent, "Nothing was imported", str(error))


def export(model: AppModel, parent: QWidget) -> None:
    system, library = model.play.system, model.play.rules.library
    write = partial(library.export, system.id)
    dialogs.save_as(parent, "Export the house rule", f"{system.title}.toml", "House rules", write)


def remove(model: AppModel, parent: QWidget) -> None:
    system, library = model.play.system, model.play.rules.library
    question = f"Remove {system.title}? Its file is kept, in {library.folder / 'removed'}."
    if dialogs.confirm(parent, "Remove the house rule", question, "Remove"):
        model.attempt(model.play.remove_rule, system.id)
