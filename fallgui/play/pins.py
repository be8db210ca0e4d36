"""What the comparison holds: every falling system with its tab's inputs, and the pinned curves."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from fallgui.analysis.comparison import Contender
from fallgui.campaign.creature import Creature, read_name
from fallgui.campaign.records import read_texts
from fallgui.core.errors import InputError
from fallgui.core.inputs import Owner
from fallgui.core.system import System
from fallgui.qt.app_model import AppModel
from fallgui.qt.widgets import dialogs
from fallgui.report.answer import settings

PIN = "pin/"
_PINNED = (Owner.SCENE, Owner.CREATURE)  # the height and the faller's sheet stay live


def contenders(hub: AppModel, creature: Creature | None) -> dict[str, Contender]:
    """By a system's id, or for a pinned curve, by its key in the settings. With no creature, each is the plain rule."""
    found: dict[str, Contender] = {}
    for id, system in hub.systems.items():
        if system.falls:
            values = hub.situation.values(system, creature) if creature else hub.situation.scene(system)
            found[id] = Contender(system.tab, system, values, len(found))
    for key in hub.settings.under(PIN):
        pin = hub.settings.get(key, {})
        if live := found.get(str(pin.get("system"))):
            system, texts = live.system, read_texts(pin.get("inputs"))
            values, misfit = {**live.values, **system.recall(texts)}, system.misfit(texts)
            found[key] = Contender(key.removeprefix(PIN), system, values, len(found), pinned=True, misfit=misfit)
    return found


def usable(contender: Contender) -> bool:
    try:
        contender.system.prepare(contender.values)
    except InputError:
        return False
    return not contender.misfit


def shown_contenders(hub: AppModel, creature: Creature | None) -> list[Contender]:
    hidden = hub.settings.names("compare-hidden")
    return [each for key, each in contenders(hub, creature).items() if key not in hidden and usable(each)]


def ask_to_pin(hub: AppModel, system: System[Any], parent: QWidget) -> bool:
    if not system.falls:
        dialogs.tell(parent, "Pin to Compare", f"{system.title} has no damage by height, so it cannot be compared.")
        return False
    values = system.complete(hub.situation.values(system))
    kept = {name: values[name] for name, each in system.declared.items() if each.owner in _PINNED}

    def pin(text: str) -> None:
        key = PIN + read_name(text)
        if hub.settings.get(key):
            raise InputError("A pinned curve already has that name.")
        hub.remember(key, {"system": system.id, "inputs": system.write(kept)})
        hub.save()

    def use(text: str, refused: Callable[[str], object]) -> bool:
        return hub.do(lambda: pin(text), refused)

    changes = ", ".join(each.rpartition(": ")[2] for each in settings(system, values, _PINNED, hub.situation.units))
    return dialogs.ask(parent, "Pin to Compare", "The curve's name", f"{system.tab}, {changes or 'plain'}", use)
