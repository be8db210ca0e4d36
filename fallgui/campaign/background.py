"""What a creature has from its class and species. It keeps up with them, except where the GM has set something else."""

from dataclasses import replace

from fallgui.campaign.creature import Creature
from fallgui.core.creatures.sheet import CreatureSheet
from fallgui.core.creatures.track import Figures
from fallgui.core.inputs import ListInput, Values


def brought(creature: Creature, sheet: CreatureSheet, rules: Values) -> Figures:
    """Returns the figures that follow from what the creature is. `rules` has the party's, such as its edition."""
    return sheet.background.brings(creature.all_figures, rules) if sheet.background else {}


def with_background(before: Creature, after: Creature, sheet: CreatureSheet, was: Values, rules: Values) -> Creature:
    """Returns `after` with whatever its class and species bring now that they did not bring to `before`."""
    old, new = brought(before, sheet, was), brought(after, sheet, rules)
    figures = dict(after.figures)
    for name in (name for name in {**old, **new} if old.get(name) != new.get(name)):
        declared, value = sheet.figures[name], new.get(name)
        if isinstance(declared, ListInput):
            has, lost, gained = (declared.entries(each.get(name, "")) for each in (figures, old, new))
            value = declared.value_of([*(each for each in has if each not in lost), *gained]) or None
        elif name in figures and figures[name] != old.get(name, declared.default):
            continue
        figures.pop(name, None)
        figures |= {} if value is None else {name: value}
    return after if figures == after.figures else replace(after, figures=figures)
