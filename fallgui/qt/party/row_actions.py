"""What a click on a badge does, and the menu of a creature's row."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from fallgui.campaign.creature import Creature, figure_label
from fallgui.core.creatures.harm import DEAD
from fallgui.qt import widgets
from fallgui.qt.app_model import AppModel
from fallgui.qt.party.model import PartyModel
from fallgui.report.badges import Badge, BadgeKind


def open_sheet(model: AppModel, id: int, parent: QWidget) -> None:
    from fallgui.qt.party.creature_dialog import CreatureDialog  # only now, to keep the start quick

    with widgets.temporary(CreatureDialog(model, id, parent)) as dialog:
        dialog.exec()


def badge_action(model: AppModel, creature: Creature, badge: Badge) -> tuple[str, Callable[[], object]] | None:
    """Returns a label and a command for what a click on the badge does, or None if the badge only informs."""
    play, id = model.play, creature.id
    match badge.kind:
        case BadgeKind.DEAD:
            return "Revive", partial(play.health.revive, id)
        case BadgeKind.CONDITION:
            return f"Clear {badge.text}", partial(play.health.clear, [id], badge.name)
        case BadgeKind.CHOICE:
            system = play.tabs.row_system
            default = system.declared[badge.name].default
            return f"Take back {badge.text}", partial(play.roller.choose, system, [creature], badge.name, default)
        case BadgeKind.SWITCHED_ON | BadgeKind.SWITCHED_OFF:
            verb = "End" if badge.kind is BadgeKind.SWITCHED_ON else "Start"
            return f"{verb} {badge.text}", partial(play.editing.toggle, id, badge.name)
        case BadgeKind.BOOST if boost := play.health.sheet.boost_from(creature.all_figures):
            return f"Add its {boost.label} to whoever is ticked", partial(play.editing.boost, boost)
    return None


def row_menu(party: PartyModel, creature: Creature, parent: QWidget) -> QMenu:
    model, play, id, menu = party.app, party.play, creature.id, QMenu(parent)

    def offer(text: str, command: Callable[[], object]) -> QAction:
        return menu.addAction(widgets.literal(text), partial(model.attempt, command))

    offer("Open its sheet…", partial(open_sheet, model, id, parent))
    menu.addSeparator()
    for badge in party.badges(creature):
        if found := badge_action(model, creature, badge):
            offer(*found)
        if (
            badge.kind is BadgeKind.CONDITION
            and isinstance(count := creature.figures.get(badge.name), int)
            and count > 1
        ):
            offer(f"Lower {figure_label(badge.name)} by 1", partial(play.health.lower, id, badge.name))
        others = [each.id for each in play.situation.living if each.figures.get(badge.name)]
        if badge.kind is BadgeKind.CONDITION and len(others) > 1:
            offer(f"Clear {figure_label(badge.name)} for everyone", partial(play.health.clear, others, badge.name))
    if creature.alive:
        for roll in play.health.sheet.rolls_to_live:
            if roll.applies(creature.all_figures):
                offer(roll.label, partial(play.health.record, id, roll))
        offer("Mark as dead", partial(play.editing.set_figure, id, DEAD.name, True))
    menu.addSeparator()
    offer("Delete", partial(play.roster.remove, id))
    return menu
