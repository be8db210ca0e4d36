"""A creature in D&D 5e: its rolls, its defences, and how it goes down and dies."""

from functools import lru_cache
from typing import Self

import numpy as np

from fallgui.core.creatures.creature import Shorthand
from fallgui.core.creatures.damage_types import BLUDGEONING, DAMAGE_TYPES, PHYSICAL
from fallgui.core.creatures.defences import IMMUNE, RESISTANT, VULNERABLE, TypedDefence, points_of, sets_all
from fallgui.core.creatures.harm import CRITICAL, DEAD, DOWN, NO_MARKS, UNHARMED, Blow, Conditions, Marks
from fallgui.core.creatures.saves import IN_FULL, MISSED, DamageCheck, Portion, Test, portion
from fallgui.core.declared import declare, figure, if_asked, own
from fallgui.core.dice import (
    D20,
    NO_DICE,
    Amount,
    Check,
    Degree,
    Dice,
    DiceTable,
    Points,
    graded_d20,
    make_check,
    read_dice,
    with_edge,
)
from fallgui.core.inputs import Switch
from fallgui.systems.dnd5e import figures
from fallgui.systems.dnd5e.figures import (
    ACROBATICS,
    ATHLETICS,
    CON_SAVE,
    DEX_SAVE,
    EXHAUSTION,
    LOSES_CONCENTRATION,
    STR_SAVE,
)
from fallgui.systems.shared import death_saves, hit_points
from fallgui.systems.shared import inputs as shared
from fallgui.systems.shared.attacks import HIT, MISS, Armoured
from fallgui.systems.shared.death_saves import FAILED_SAVE

RADIANT = frozenset({"radiant"})
CRITICAL_HIT = Degree("critical hit", "", good=False)
BOTH_SKILLS = Shorthand(
    shared.bonus("Check", "Sets both Athletics and Acrobatics."),
    lambda fields, bonus: {"athletics": bonus, "acrobatics": bonus},
)
_read_dice = lru_cache(read_dice)


class Creature(Armoured):
    edition: str = declare(figures.EDITION)
    species: str = figure(figures.SPECIES, when=if_asked)
    classes: str = figure(figures.CLASS, when=if_asked)
    strength: int = figure(shared.STR, when=if_asked)
    intelligence: int = figure(figures.INT, when=if_asked)
    wisdom: int = figure(figures.WIS, when=if_asked)
    charisma: int = figure(figures.CHA, when=if_asked)

    str_save: int = figure(figures.SAVES["str"])
    dex_save: int = figure(figures.SAVES["dex"])
    con_save: int = figure(
        figures.SAVES["con"], when=lambda creature: creature.concentrating or creature.undead_fortitude
    )
    int_save: int = figure(figures.SAVES["int"])
    wis_save: int = figure(figures.SAVES["wis"])
    cha_save: int = figure(figures.SAVES["cha"])
    athletics: int = figure(shared.bonus_from(shared.STR, "Athletics", "athletics", "Its Athletics bonus."))
    acrobatics: int = figure(shared.bonus_from(shared.DEX, "Acrobatics", "acrobatics", "Its Acrobatics bonus."))

    defences: tuple[TypedDefence, ...] = own(figures.DEFENCES)
    raging: bool = figure(figures.RAGING, variant=True)
    monk_level: int = figure(figures.MONK_LEVEL, when=if_asked)
    evasion: bool = figure(figures.EVASION, when=if_asked)
    advantage: str = figure(figures.ADVANTAGE)
    disadvantage: str = figure(figures.DISADVANTAGE)
    immune_to: str = figure(figures.IMMUNE_TO)
    relentless: bool = figure(figures.RELENTLESS)
    undead_fortitude: bool = figure(figures.UNDEAD_FORTITUDE)
    aura: int = figure(figures.AURA, when=if_asked)
    hover: bool = figure(figures.HOVER, when=if_asked)

    monster: bool = figure(hit_points.MONSTER)
    failed_saves: int = figure(death_saves.FAILED_SAVES)
    exhaustion: int = figure(figures.EXHAUSTION_LEVEL)
    poisoned: bool = figure(figures.IS_POISONED)
    restrained: bool = figure(figures.IS_RESTRAINED)
    concentrating: bool = figure(figures.CONCENTRATING)
    added_to_saves: str = figure(figures.ADDED_TO_SAVES)
    death_ward: bool = figure(figures.DEATH_WARD)
    relentless_used: bool = figure(figures.RELENTLESS_USED)

    stops_at_zero = True

    @classmethod
    def shorthands(cls) -> dict[str, Shorthand]:
        by_type = figures.DEFENCES.shorthands()
        every = Switch("Resists all", False, help="It resists all 13 types of damage.")
        return {
            "check": BOTH_SKILLS,
            **{name: each for name, each in by_type.items() if name in DAMAGE_TYPES},
            "all_resistant": Shorthand(every, sets_all([(kind, RESISTANT) for kind in DAMAGE_TYPES])),
            **{how: by_type[f"{BLUDGEONING}_{how}"] for how in (RESISTANT, VULNERABLE, IMMUNE)},
            **{name: each for name, each in by_type.items() if name not in DAMAGE_TYPES},
        }

    @property
    def is_raging(self) -> bool:
        return self.raging and self.conscious

    def edge(self, test: Test, more: int = 0) -> int:
        """Returns 1 for advantage, -1 for disadvantage, and 0 for neither or both. `more` is from the situation."""
        about = {test.name.lower(), *(test.against if test.is_save else ())}
        is_helped = self.is_raging and test.field in (STR_SAVE.field, ATHLETICS.field)
        is_hindered = self.restrained and test.field == DEX_SAVE.field if test.is_save else self.poisoned
        is_exhausted = self.edition == "2014" and self.exhaustion >= (3 if test.is_save else 1)
        has_advantage = more > 0 or is_helped or not about.isdisjoint(self.advantage.split(","))
        has_disadvantage = more < 0 or is_hindered or is_exhausted or not about.isdisjoint(self.disadvantage.split(","))
        return has_advantage - has_disadvantage

    def added_to(self, test: Test) -> Dice:
        return _read_dice(self.added_to_saves) if test.is_save and self.added_to_saves else NO_DICE

    def bonus(self, test: Test) -> int:
        return super().bonus(test) + self.added_to(test).flat - (2 * self.exhaustion if self.edition == "2024" else 0)

    def dice_check(self, test: Test, dc: Points, bonus: int, label: str) -> Check:
        check = make_check(label, with_edge(D20, self.edge(test)), at_least=dc, bonus=bonus)
        return check._replace(added=self.added_to(test).pools)

    def likelier_skill(self, dc: int, label: str) -> Check:
        return max((self.attempt(test, dc, label) for test in (ATHLETICS, ACROBATICS)), key=Check.chance)

    def save_against_damage(self, test: Test, dc: int, label: str, saved: str = "half") -> DamageCheck:
        save = super().save_against_damage(test, dc, label, saved)
        if (
            test.field == DEX_SAVE.field
            and saved == "half"
            and self.evasion
            and (self.conscious or self.edition == "2014")
        ):
            return save._replace(
                portions=(portion("Evasion, for half", 1, lands=True), portion("Evasion", 0, lands=False))
            )
        return save

    def attacked(self, bonus: int, label: str) -> DamageCheck:
        by_face, edge = [*self.hits_by_face(bonus)[:-1], CRITICAL_HIT], self.restrained or not self.conscious
        check = graded_d20(label, (MISS, HIT, CRITICAL_HIT), by_face, bonus, edge)
        return DamageCheck(check, (MISSED, IN_FULL, Portion(marks=CRITICAL, doubles_the_dice=True)))

    def reduced(self, damage: Amount, kind: str) -> Amount:
        if points_of(self.defences, IMMUNE, kind):
            return damage.share("Immunity", 0, 1)
        if points_of(self.defences, RESISTANT, kind) or (self.is_raging and kind in PHYSICAL):
            damage = damage.share("Resistance", 1, 2)
        return damage.share("Vulnerability", 2, 1) if points_of(self.defences, VULNERABLE, kind) else damage

    def immunities(self) -> Conditions:
        return frozenset(self.immune_to.split(",")) - DEAD

    def heeds(self) -> Marks:
        marks = EXHAUSTION | (CRITICAL if not self.conscious else NO_MARKS) | (DEAD if self.concentrating else NO_MARKS)
        return marks | RADIANT | CRITICAL if self.undead_fortitude else marks

    def rallied(self, left: Self, blow: Blow, table: DiceTable) -> Self:
        has_one = self.death_ward or self.relentless or self.undead_fortitude
        if not (has_one and self.hp > 0 and table.holds(left.hp <= 0)):
            return left
        if self.death_ward:
            table.note("Death Ward leaves it at 1 HP")
            return left.but(hp=1, death_ward=False)
        if self.relentless and not self.relentless_used and not table.holds(-left.hp >= self.max_hp):
            table.note("Relentless leaves it at 1 HP")
            return left.but(hp=1, relentless_used=True)
        may_save = self.undead_fortitude and blow.marks.isdisjoint(RADIANT | CRITICAL)
        return left.but(hp=1) if may_save and self._saves("Undead Fortitude", 5 + blow.damage, table) else left

    def _saves(self, label: str, dc: Points, table: DiceTable) -> bool:
        return table.attempt(self.attempt(CON_SAVE, dc, label)._replace(dc_words="" if np.ndim(dc) else f"DC {dc}"))

    def _failed_saves_after(self, blow: Blow) -> int:
        return self.failed_saves + (2 if blow.marks >= CRITICAL else 1)

    def fate(self, left: Self, blow: Blow, table: DiceTable) -> Conditions:
        if not table.holds(left.hp <= 0):
            return UNHARMED
        failed = FAILED_SAVE if self.hp <= 0 and table.holds(blow.damage > 0) else UNHARMED
        is_the_third = failed and self._failed_saves_after(blow) >= death_saves.DEAD_AT
        if self.monster or is_the_third or table.holds(-left.hp >= self.max_hp):
            return DEAD | failed
        return DOWN | failed

    def _exhaustion_after(self, blow: Blow) -> int:
        return self.exhaustion + blow.levels + (blow.marks >= EXHAUSTION)

    def aftermath(self, conditions: Conditions, blow: Blow, table: DiceTable) -> Conditions:
        if self._exhaustion_after(blow) >= EXHAUSTION.deadly_at:
            table.note("A sixth level of Exhaustion is death")
            conditions |= DEAD
        if not (self.concentrating and table.holds(blow.damage > 0)):
            return conditions
        dc = np.clip(blow.damage // 2, 10, 30 if self.edition == "2024" else None)
        dc = dc if np.ndim(dc) else int(dc)
        keeps_it = DOWN.name not in conditions | blow.marks and self._saves("Concentration", dc, table)
        return conditions if keeps_it else conditions | LOSES_CONCENTRATION

    def after(self, left: Self, blow: Blow) -> Self:
        failed = 0 if self.hp > 0 else self._failed_saves_after(blow) if blow.damage else self.failed_saves
        return (
            super()
            .after(left, blow)
            .but(
                failed_saves=min(failed, death_saves.DEAD_AT - 1),
                exhaustion=min(self._exhaustion_after(blow), EXHAUSTION.deadly_at - 1),
                raging=self.raging and bool(left.hp > 0),
            )
        )

    def recovered(self, was: Self, healing: int) -> Self:
        return self.but(failed_saves=0) if self.hp > 0 else self

    def rested(self) -> Self:
        return self.but(raging=False, exhaustion=max(self.exhaustion - 1, 0))
