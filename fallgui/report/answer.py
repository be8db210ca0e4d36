"""The answer to "what happens?", in words: the dice, the saves, and each victim's odds."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from fallgui.core.creatures.harm import DEAD, HALF_HP, label_of
from fallgui.core.creatures.sheet import CreatureSheet
from fallgui.core.creatures.victim import Victim
from fallgui.core.dice import D100, AnyCheck, Check, Contest, Dice, GradedCheck
from fallgui.core.hazards.usual_stages import capital
from fallgui.core.inputs import Input, Measure, Values
from fallgui.core.numbers import write_number
from fallgui.core.odds.enumerating import Question, Tries, branches
from fallgui.core.odds.extras import questions_of
from fallgui.core.odds.results import Odds, fate_questions
from fallgui.core.rules import Answer, AnyFall, Fact, System
from fallgui.core.units import Scale, Units, is_speed
from fallgui.report import words


class Need(NamedTuple):
    """A save or check that can come up."""

    label: str
    roll: str
    chance: str = ""
    check: Check | None = None  # where it is a plain one, with a single target
    dc_words: str = ""  # where its rule names a DC that is the same for everyone


class OddsInWords(NamedTuple):
    """One victim's odds."""

    damage: str
    chances: tuple[tuple[str, str], ...]  # each condition, and its chance
    of_anyone: bool = False  # for a group, in which each chance is that of at least one of them
    labels: Mapping[str, str] = {}  # of the conditions, by name

    def result_name(self, result: str) -> str:
        return f"Anyone {result}" if self.of_anyone else self.labels[result]


class Summary(NamedTuple):
    headline: str
    needs: tuple[Need, ...]
    odds: dict[str, OddsInWords]
    facts: tuple[tuple[str, str, str], ...]  # label, value, note
    remarks: tuple[str, ...]
    caveat: str


class Forecast(NamedTuple):
    """All that is worked out for one subject."""

    values: Values
    inputs: AnyFall
    answer: Answer
    odds: dict[str, Odds]  # by role
    needs: tuple[Need, ...]


def summarise(system: System, values: Values, units: Units = Units.FEET) -> Summary:
    inputs = system.prepare(values)
    forecast = Forecast(values, inputs, system.answer(inputs), system.odds(inputs), needs(system, inputs))
    summary, stages = summary_of(system, forecast, units), "; ".join(line.brief for line in inputs.stage_lines())
    return summary._replace(remarks=(*summary.remarks, f"{capital(stages)}.")) if stages else summary


def for_the_window(system: System, forecast: Forecast, units: Units) -> Summary:
    """Returns the summary without the facts that are too small to be worth showing. A script may still want them."""
    answer = forecast.answer
    facts = tuple(each for each in answer.facts if max(each.between or (each.value or 0,)) >= each.shown_from)
    return summary_of(system, forecast._replace(answer=answer._replace(facts=facts)), units)


def without_the_obvious(summary: Summary, forecasts: Sequence[Forecast]) -> Summary:
    """Drops the damage if it only repeats the headline, and the chances of 0 if there is no damage."""
    answer = max((each.answer for each in forecasts), key=lambda each: each.dice.top)
    every, flat = [odds for each in forecasts for odds in each.odds.values()], answer.dice.flat
    repeats = all(each.damage.least == each.damage.most == flat and not each.damage.nonlethal for each in every)
    if len(summary.odds) != 1 or answer.headline or answer.dice.pools or not repeats:
        return summary
    ((role, said),) = summary.odds.items()
    chances = tuple((name, text) for name, text in said.chances if flat or any(each.chances[name] for each in every))
    return summary._replace(odds={role: said._replace(damage="", chances=chances)})


def summary_of(system: System, forecast: Forecast, units: Units) -> Summary:
    values, inputs, answer, odds, needed = forecast
    facts = tuple(
        (fact.label, words.fact_value(fact, system.scale, units), words.fact_note(fact, system.scale, units))
        for fact in answer.facts
        if fact.label and (fact.value or fact.dice or fact.unit != "rounds")
    )
    return Summary(
        headline(system, answer, units),
        needed,
        {role: odds_in_words(each, system.sheet) for role, each in odds.items()},
        facts,
        (*scene_remarks(system, values, inputs, units), *answer.remarks),
        system.caveat(inputs),
    )


def headline(system: System, answer: Answer, units: Units = Units.FEET) -> str:
    if isinstance(answer.headline, Fact):
        return words.fact_value(answer.headline, system.scale, units)
    if answer.headline or answer.dice.pools:
        return answer.headline or answer.dice.spaced()
    return f"{answer.dice.flat:,} damage" if answer.dice else "No damage"


def odds_in_words(odds: Odds, sheet: CreatureSheet) -> OddsInWords:
    damage = odds.damage
    text = words.range_of_damage(damage)
    text = f"avg {words.average(damage.mean)} · {text}" if damage.least < damage.most else f"always {text}"
    if damage.nonlethal:
        text += f" lethal, plus avg {words.average(damage.nonlethal)} nonlethal"
    shown = [name for name, chance in odds.chances.items() if name != HALF_HP.name and (chance or name in DEAD)]
    chances = tuple((each, words.chance(odds.chances[each])) for each in shown)
    return OddsInWords(text, chances, labels={each: sheet.label(each) for each in shown})


def needs(system: System, inputs: AnyFall) -> tuple[Need, ...]:
    victims = system.victims_of(inputs)
    found: dict[tuple[str, str], Question] = {}
    for role, question in _questions(system, inputs, victims):
        key = role, question.check.label if isinstance(question, Tries) else question.label
        # One check can come up on several branches, with a target that depends on the damage.
        if isinstance(question, Check) and isinstance(earlier := found.get(key), Check):
            question = question._replace(target=np.append(earlier.target, question.target))
        found[key] = question
    return tuple(
        need._replace(label=f"{role.capitalize()}: {need.label}") if role and len(victims) > 1 else need
        for (role, _), need in zip(found, map(need_of, found.values()), strict=True)
    )


def opening_checks(system: System, inputs: AnyFall) -> dict[str, AnyCheck]:
    """Returns the saves and checks that a creature may roll before any damage is known, by label."""
    stages = system.stages(inputs)
    asked: list[Question] = [stages.avoid] if stages.avoid else []
    list(branches(partial(system.resolve, system.plan(inputs)), asked=asked))
    asked += [extra.save.check for extra in stages.extras if extra.save]
    checks = (each for each in asked if isinstance(each, AnyCheck))
    return {
        each.label: each
        for each in checks
        if 1 not in (each.chances() if isinstance(each, GradedCheck) else (each.chance(), 1 - each.chance()))
    }


def _questions(system: System, inputs: AnyFall, victims: Mapping[str, Victim]) -> list[tuple[str, Question]]:
    """Returns every check that can come up, each paired with a role.

    The role is that of the victim who makes the check after taking damage, and is "" for any other check.
    """
    stages = system.stages(inputs)
    asked: list[Question] = [stages.avoid] if stages.avoid else []
    list(branches(partial(system.resolve, system.plan(inputs)), asked=asked))
    asked += [question for stage in stages.extras for question in questions_of(stage)]
    found = [("", each) for each in asked]
    for role, victim in victims.items():
        found += [(role, question) for question in fate_questions(system.damage(inputs, role), victim)]
    return found


def dice_name(check: AnyCheck) -> str:
    """Returns the name of a check's dice, such as "d20" or "3d6"."""
    dice, added = str(check.dice), Dice(check.added if isinstance(check, Check) else ())
    dice = {"2d20kh1": "d20 with advantage", "2d20kl1": "d20 with disadvantage"}.get(dice, dice)
    return re.sub(r"\b1d", "d", f"{dice} + {added.spaced()}".replace("+ −", "− ") if added else dice)


def need_of(question: Question) -> Need:
    if isinstance(question, Contest):
        wins, ways = question.wins()
        if wins in (0, ways):
            return Need(question.label, "cannot fail" if wins else "cannot succeed")
        own, edge = (("", " with advantage", " with disadvantage")[each] for each in (question.own_edge, question.edge))
        die, beats = f"d{question.sides}", "ties or beats" if question.wins_ties else "beats"
        roll = f"{die}{question.bonus:+}{own} {beats} {die}{question.against:+}{edge}".replace("+0", "")
        return Need(question.label, roll, words.chance(wins / ways))
    if isinstance(question, GradedCheck):
        return _check(question.reaching(question.enough)) if question.enough else _graded(question)
    if isinstance(question, Tries):
        label, roll, each, *_ = _check(question.check)
        return Need(f"{question.tries:,} × {label}", roll, f"{each} each")
    return _check(question)


def _graded(check: GradedCheck) -> Need:
    """Returns what each roll gives, such as "d20: 1–10 miss, 11–19 hit, 20 critical hit"."""
    if 1 in (chances := check.chances()):
        return Need(check.label, f"always {check.degrees[chances.index(1)].name}", dc_words=check.dc_words)
    top = None if any(pool.extra for pool in check.pools) else max(pool.most for pool in check.pools)
    ends = zip((1, *check.least), (*(least - 1 for least in check.least), top), strict=True)
    spans = (f"{low}+" if high is None else f"{low}–{high}" if high > low else str(low) for low, high in ends)
    said = [
        f"{span} {degree.name}" for span, degree, chance in zip(spans, check.degrees, chances, strict=True) if chance
    ]
    return Need(check.label, f"{dice_name(check)}: {', '.join(said)}", dc_words=check.dc_words)


def _check(check: Check) -> Need:
    dice, sign = dice_name(check), "≤" if check.under else "≥"
    low, high = int(np.min(check.target)), int(np.max(check.target))
    if low != high and np.any(check.chance()) and np.any(check.chance() < 1):
        return Need(check.label, f"{dice} {sign} {low} to {high}, by the damage")
    check = check._replace(target=low)
    odds = check.chance()
    if odds in (0, 1):
        verdicts = ("cannot happen", "certain") if check.hazard else ("cannot succeed", "cannot fail")
        return Need(check.label, verdicts[int(odds)], check=check, dc_words=check.dc_words)
    return Need(
        check.label, f"{dice} {sign} {low}", "" if check.dice == D100 else words.chance(odds), check, check.dc_words
    )


def scene_remarks(system: System, values: Values, inputs: AnyFall, units: Units) -> list[str]:
    """Returns the remarks that hold for everyone: how lengths are converted, and how a hazard is noticed."""
    noticed = [f"{words.isolated(notice)} notices it."] if (notice := inputs.given.get("notice")) else []
    return [*conversions(system, values, inputs, units), *noticed]


def conversions(system: System, values: Values, inputs: AnyFall, units: Units) -> Iterator[str]:
    """Yields a line such as "3 m counts as 10 ft" for each input that was typed in a unit other than the rule's."""
    for name, declared in system.declared.items():
        typed = values.get(name)
        if not (isinstance(declared, Measure) and typed and declared.in_effect(inputs)):
            continue
        # Where a metre is the game's yard, a GM who plays in metres has no use for yards a second.
        seen, factor = system.scale.shown(declared.unit, units)
        if system.scale.counts_in == seen:
            if typed.amount and typed.unit != seen:
                yield f"{typed} is {words.measure(inputs.given[name], declared.unit, system.scale, units)}."
            continue
        unit = seen if factor == 1 and is_speed(seen) else declared.unit
        if typed.amount and typed.unit not in (unit, declared.unit):
            yield f"{typed} counts as {write_number(inputs.given[name])} {unit}."


def settings(
    system: System,
    values: Values,
    wanted: Callable[[Input], bool] = lambda each: True,
    units: Units = Units.FEET,
    inputs: AnyFall | None = None,
    say: Callable[[Input, Any, Scale, Units], str] = words.labelled,
) -> list[str]:
    """Describes the inputs that have an effect and are not at their defaults, and then any stages.

    Each is a phrase such as "Surface: Water". A caller that has converted the values already passes them as `inputs`.
    """
    complete = system.complete(values)
    # An input that a chosen preset has filled in is not news.
    plain = system.complete(
        {name: complete[name] for name, each in system.declared.items() if getattr(each, "presets", None)}
    )
    usual = {
        name: each.default if getattr(each, "presets", None) else plain[name] for name, each in system.declared.items()
    }
    changed = [each for name, each in system.declared.items() if complete[name] != usual[name] and wanted(each)]
    if not changed:
        return []
    inputs = inputs or system.convert(values)
    changed = [each for each in changed if each.in_effect(inputs)]
    said = [say(each, complete[each.name], system.scale, units) for each in changed if not each.is_stage]
    return said + [line.brief for line in inputs.stage_lines()] if any(each.is_stage for each in changed) else said


def scene_line(system: System, values: Values, units: Units) -> str:
    """Describes the scene in a line: its first input, such as the height, and whatever else is not the default."""
    values = system.complete(values)
    main = next(each for each in system.declared.values() if each.is_common)
    others = settings(system, values, lambda each: each.is_common and each is not main, units)
    between = "; " if any(", " in each for each in others) else ", "
    no_fall = main.is_height and others and not values[main.name].amount
    return between.join(
        ("no fall" if no_fall else words.setting(main, values[main.name], system.scale, units), *others)
    )


def victim_names(system: System, subject: str, target: str) -> dict[str, str]:
    """Returns each victim's name, keyed by its role. A victim with no name is called by its role."""
    names = {system.target: target, system.subject: subject}
    return {role: words.isolated(names[role]) or role.capitalize() for role in system.roles}


def as_text(system: System, summary: Summary) -> str:
    lines = [f"{system.title}: {summary.headline}"]
    lines += [f"{need.label}: {need.roll}" + (f" ({need.chance})" if need.chance else "") for need in summary.needs]
    for role, (damage, chances, *_) in summary.odds.items():
        odds = ", ".join(f"{label_of(result).lower()} {chance}" for result, chance in chances)
        lines.append(f"{role.capitalize()}: {damage}; {odds}")
    lines += [f"{label}: {value}" + (f" ({note})" if note else "") for label, value, note in summary.facts]
    return "\n".join(line for line in (*lines, *summary.remarks, summary.caveat) if line)
