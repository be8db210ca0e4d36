"""A creature in D&D 5e: its sheet, and how it meets a blow, with its saves, its checks and its defences."""

from fallgui.core.creatures.creature import Shorthand
from fallgui.core.creatures.damage_types import BLUDGEONING, DAMAGE_TYPES, PHYSICAL
from fallgui.core.creatures.defences import IMMUNE, RESISTANT, VULNERABLE, TypedDefence, points_of, sets_all
from fallgui.core.creatures.harm import CRITICAL, DEAD, Conditions
from fallgui.core.creatures.saves import EVADED, IN_FULL, MISSED, DamageCheck, Portion, Test, portion
from fallgui.core.declared import declare, figure, if_asked, own
from fallgui.core.dice import (
    D20,
    NO_DICE,
    Amount,
    Check,
    Degree,
    Dice,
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
    DEX_SAVE,
    STR_SAVE,
)
from fallgui.systems.shared import death_saves, hit_points
from fallgui.systems.shared import inputs as shared
from fallgui.systems.shared.attacks import HIT, MISS, Armoured

CRITICAL_HIT = Degree("critical hit", "", good=False)
BOTH_SKILLS = Shorthand(
    shared.bonus("Check", "Sets both Athletics and Acrobatics."),
    lambda fields, bonus: {"athletics": bonus, "acrobatics": bonus},
)


class Defender(Armoured):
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
        about = {test.name.lower(), *(test.against if test.is_save else ())} - {""}  # a plain "Save" has no name
        is_helped = self.is_raging and test.field in (STR_SAVE.field, ATHLETICS.field)
        is_hindered = self.restrained and test.field == DEX_SAVE.field if test.is_save else self.poisoned
        is_exhausted = self.edition == "2014" and self.exhaustion >= (3 if test.is_save else 1)
        has_advantage = more > 0 or is_helped or not about.isdisjoint(self.advantage.split(","))
        has_disadvantage = more < 0 or is_hindered or is_exhausted or not about.isdisjoint(self.disadvantage.split(","))
        return has_advantage - has_disadvantage

    def added_to(self, test: Test) -> Dice:
        return read_dice(self.added_to_saves) if test.is_save and self.added_to_saves else NO_DICE

    def bonus(self, test: Test) -> int:
        return super().bonus(test) + self.added_to(test).flat - (2 * self.exhaustion if self.edition == "2024" else 0)

    def dice_check(self, test: Test, dc: Points, bonus: int, label: str) -> Check:
        check = make_check(label, with_edge(D20, self.edge(test)), at_least=dc, bonus=bonus)
        return check._replace(added=self.added_to(test).pools)

    def likelier_skill(self, dc: int, label: str) -> Check:
        return max((self.attempt(test, dc, label) for test in (ATHLETICS, ACROBATICS)), key=Check.chance)

    def save_against_damage(self, test: Test, dc: int, label: str, saved: str = "half") -> DamageCheck:
        save = super().save_against_damage(test, dc, label, saved)
        evades = self.evasion and (self.conscious or self.edition == "2014")
        if evades and test.field == DEX_SAVE.field and saved == "half":
            return save._replace(portions=(portion("Evasion, for half", 1, lands=True), EVADED))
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
