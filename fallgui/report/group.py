"""The answer for everyone who falls: the dice of the hardest hit, who differs, and the chances for anyone."""

from collections.abc import Iterable, Mapping, Sequence

from fallgui.analysis.group_odds import GroupChance
from fallgui.core.creatures.harm import DEAD, DOWN
from fallgui.core.dice import Dice
from fallgui.core.odds.results import Odds
from fallgui.core.progress import counted
from fallgui.core.rules import Fact, System
from fallgui.core.units import Units
from fallgui.report import words
from fallgui.report.answer import (
    Forecast,
    Need,
    OddsInWords,
    Summary,
    dice_name,
    for_the_window,
    headline,
    odds_in_words,
    scene_remarks,
)

MOST_EXCEPTIONS = 4
PENDING = "…"  # in place of a chance that is being worked out


def who(names: Sequence[str], most: int = 4) -> str:
    """Lists names, and cuts a long list short, as in "Zanna, Merric, Shava and 2 more"."""
    return (
        ", ".join(names) if len(names) <= most else f"{', '.join(names[: most - 1])} and {len(names) - most + 1:,} more"
    )


def pending_summary(system: System, fallers: int, dice: str) -> Summary:
    """Returns what stands in for a group's summary while that is worked out. `dice` is "" if they are not known yet."""
    chances = ((DOWN.name, PENDING), (DEAD.name, PENDING))
    pending = OddsInWords(f"counting all {fallers:,}", chances, of_anyone=True)
    return Summary(dice or "Working…", (), {system.subject: pending}, (), (), "")


def group_summary(
    system: System,
    kinds: Sequence[tuple[Sequence[str], Forecast]],
    chances: Mapping[str, GroupChance],
    units: Units,
) -> Summary:
    """Returns the summary for a group. `kinds` has the names of fallers that are alike, with their forecast.

    Only the first faller can land on a target.
    """
    every = [each for _, each in kinds]
    fallers = sum(len(names) for names, _ in kinds)
    hardest = max(every, key=lambda each: (each.answer.dice.top, each.odds[system.subject].damage.mean))
    facts = tuple(_spanning(fact, every) for fact in hardest.answer.facts)
    summary = for_the_window(system, hardest._replace(answer=hardest.answer._replace(facts=facts)), units)
    anyone = tuple(
        (result, words.chance(chance) if is_exact else f"at least {words.chance(chance)}")
        for result, (chance, is_exact) in chances.items()
    )
    odds = {role: odds_in_words(each, system.sheet) for role, each in every[0].odds.items()}
    odds[system.subject] = OddsInWords(
        _damage(system, [each.odds[system.subject] for each in every]), anyone, of_anyone=True
    )
    others = _by_text((names, headline(system, each.answer, units)) for names, each in counted(kinds))
    del others[summary.headline]
    exceptions = [(who(names, 2), dice, "") for dice, names in others.items()][:MOST_EXCEPTIONS]
    remarks = _by_text((names, remark) for names, each in kinds for remark in each.answer.remarks)
    said = [text if len(names) == fallers else f"{who(names, 2)}: {text}" for text, names in remarks.items()]
    return summary._replace(
        needs=_needs(every),
        odds=odds,
        facts=(*exceptions, *summary.facts),
        remarks=(*scene_remarks(system, hardest.values, hardest.inputs, units), *said[:MOST_EXCEPTIONS]),
    )


def _spanning(fact: Fact, every: Sequence[Forecast]) -> Fact:
    """Returns the fact as a range if its value is not the same for every faller."""
    alike = [each for one in every for each in one.answer.facts if each.key == fact.key]
    if len({each.dice for each in alike}) > 1:
        return fact._replace(dice=Dice(fact.dice.pools), unit=f"{fact.unit}, with each one's modifier")
    values = [float(each.value or 0) for each in alike]
    return fact._replace(between=(min(values), max(values))) if len(set(values)) > 1 else fact


def _by_text(said: Iterable[tuple[Sequence[str], str]]) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for some, text in said:
        names.setdefault(text, []).extend(some)
    return names


def _damage(system: System, odds: Sequence[Odds]) -> str:
    """Returns the damage if it is the same for everyone. Otherwise it is left to each one's row."""
    texts = {odds_in_words(each, system.sheet).damage for each in counted(odds)}
    return texts.pop() if len(texts) == 1 else ""


def _needs(every: Sequence[Forecast]) -> tuple[Need, ...]:
    by_label: dict[str, list[Need]] = {}
    for need in (need for each in every for need in each.needs):
        by_label.setdefault(need.label, []).append(need)
    return tuple(map(_for_all, by_label.values()))


def _for_all(needs: Sequence[Need]) -> Need:
    """Merges the versions of one check that several creatures make into one that covers them all."""
    first, checks = needs[0], [each.check for each in needs if each.check]
    if all(each.roll == first.roll for each in needs):
        return first
    if first.dc_words and all(each.dc_words == first.dc_words for each in needs):
        return Need(first.label, first.dc_words)
    if len(checks) < len(needs):
        return Need(first.label, "differs from one to another")
    # Where only a natural decides a check, or nothing can, it has no bonus and so no DC.
    if len(dcs := {each.dc for each in checks if each.bonus is not None}) == 1 and not checks[0].under:
        return Need(first.label, f"DC {dcs.pop()}")
    low, high = min(each.target for each in checks), max(each.target for each in checks)
    return Need(first.label, f"{dice_name(checks[0])} {'≤' if checks[0].under else '≥'} {max(low, 0)} to {high}")
