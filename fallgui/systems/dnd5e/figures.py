"""The figures on a 5e creature's sheet, and the saves and skills that it can roll."""

from dataclasses import replace

from fallgui.core.creatures.damage_types import BLUDGEONING, DAMAGE_TYPES, PIERCING
from fallgui.core.creatures.defences import IMMUNE, RESISTANT, VULNERABLE, defences
from fallgui.core.creatures.harm import Condition
from fallgui.core.creatures.saves import Test, skill
from fallgui.core.inputs import Choice, DiceFigure, Names, Number, SheetPart, Switch, Words
from fallgui.systems.shared import inputs as shared

SLOW_FALL_LEVEL = 4
DEADLY_EXHAUSTION = 6
ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")

STR_SAVE, DEX_SAVE = Test("Str", "str_save", needs_to_move=True), Test("Dex", "dex_save", needs_to_move=True)
CON_SAVE = Test("Con", "con_save")
MENTAL_SAVES = Test("Int", "int_save"), Test("Wis", "wis_save"), Test("Cha", "cha_save")
ATHLETICS = skill("Athletics")
ACROBATICS = skill("Acrobatics")

POISONED = Condition("poisoned", "is poisoned", lasts=True, of_landing=True, figure="dnd5e:poisoned")
RESTRAINED = Condition("restrained", "is restrained", lasts=True, of_landing=True, figure="dnd5e:restrained")
EXHAUSTION = Condition("exhaustion", "gains Exhaustion", of_landing=True, deadly_at=DEADLY_EXHAUSTION)
LOSES_CONCENTRATION = Condition("loses-concentration", "loses concentration", ends="dnd5e:concentrating")
_CONDITIONS = ("prone", "poisoned", "restrained", "exhaustion", "paralyzed", "unconscious")

EDITION = Choice(
    "Edition", "2024", {"2024": "2024", "2014": "2014"}, follows="dnd5e", of_the_party=True,
    help="The party's edition. It picks the monsters, and changes Exhaustion, Evasion and concentration.",
)  # fmt: skip
INT = shared.score("Int", "dnd5e:int", "The Intelligence score.")
WIS = shared.score("Wis", "dnd5e:wis", "The Wisdom score.")
CHA = shared.score("Cha", "dnd5e:cha", "The Charisma score.")
SCORES = {each.label.lower(): each for each in (shared.STR, shared.DEX, shared.CON, INT, WIS, CHA)}
SAVES = {
    name: shared.bonus_from(score, f"{score.label} save", f"dnd5e:{name}_save", f"Its {ability.title()} save bonus.")
    for (name, score), ability in zip(SCORES.items(), ABILITIES, strict=True)
} | {"dex": shared.DEX_SAVE, "con": shared.CON_SAVE}
CLASS = Words("Class", "", figure="dnd5e:class", part=SheetPart.BACKGROUND, help="Such as rogue, or rogue 3 monk 4.")
SPECIES = Words("Species", "", part=SheetPart.BACKGROUND, help="Such as dwarf.")

DEFENCES = defences(
    {
        kind if kind in (BLUDGEONING, PIERCING) else f"dnd5e:{kind}": [
            (kind, how) for how in (RESISTANT, VULNERABLE, IMMUNE)
        ]
        for kind in DAMAGE_TYPES
    },
    "The types of damage that it resists, is vulnerable to, or is immune to.",
)


def _in_short(name: str) -> str:
    name = name.removesuffix(" saves").removesuffix(" save")
    return name[:3] if name in ABILITIES else name


def _edge(label: str) -> Names:
    def say(name: str) -> str:
        if name in SCORES:
            return f"{label} on {name.capitalize()} saves"
        return f"{label} on {name.capitalize()}" if name in ("athletics", "acrobatics") else f"{label} against {name}"

    usual = {
        "On a save": tuple(SCORES),
        "On a skill": ("athletics", "acrobatics"),
        "Against a type of damage": DAMAGE_TYPES,
        "Against a condition": _CONDITIONS,
    }
    help = f"Where it has {label.lower()}: on an ability's saves, on a skill, or against a type or a condition."
    return Names(label, "", usual, say, spelled=_in_short, variant=True, help=help)


ADVANTAGE, DISADVANTAGE = _edge("Advantage"), _edge("Disadvantage")
IMMUNE_TO = Names(
    "Immune to conditions", "", {"Immune to": _CONDITIONS}, lambda name: f"Immune: {name}",
    variant=True, help="The conditions that nothing can give it.",
)  # fmt: skip
ADDED_TO_SAVES = DiceFigure(
    "Added to saves", "", part=SheetPart.CONDITIONS, variant=True,
    badge=lambda dice: f"Saves +{dice}".replace("+-", "−"),
    help="Dice or points on every save, such as 1d4+3 for Bless and a paladin's aura.",
)  # fmt: skip
AURA = Number("Aura of Protection", 0, 0, 30, slider=(0, 5), signed=True, help="What a paladin's aura adds to saves.")
RAGING = Switch(
    "Rage", False, figure="raging", comes_and_goes=True, badge=lambda on: "Rage",
    help="It resists bludgeoning, piercing and slashing, with advantage on Str saves and Athletics, until 0 HP.",
)  # fmt: skip
MONK_LEVEL = Number(
    "Monk level", 0, 0, 30, slider=(0, 20), figure="monk_level", variant=True, for_the_fall=True,
    # Asking for Slow Fall makes a creature a monk of its whole level, unless it says otherwise.
    derive=lambda given: min(max(given.get("level", 1), 0), 30) if given.get("reaction") == "slow-fall" else 0,
    badge=lambda level: "Slow Fall" if level >= SLOW_FALL_LEVEL else "",
    help="Levels in monk alone. Where Slow Fall is asked for by name, it is the character level if not given.",
)  # fmt: skip
EVASION = shared.trait("Evasion", "On a Dex save for half, it takes nothing on a success and half on a failure.")
HOVER = shared.trait("Hovers", "It falls only if you say so.", for_the_fall=True)
RELENTLESS = shared.trait("Relentless", "Once between rests, it drops to 1 HP and not 0, unless it is killed outright.")
UNDEAD_FORTITUDE = shared.trait("Undead Fortitude", "A Con save at DC 5 + the damage leaves it at 1 HP and not 0.")


def _condition(label: str, help: str) -> Switch:
    return Switch(label, False, part=SheetPart.CONDITIONS, variant=True, help=help)


RELENTLESS_USED = replace(
    _condition("Relentless used", "A rest gives it back."), when=lambda creature: creature.relentless
)
DEATH_WARD = _condition("Death Ward", "The first blow that would drop it to 0 HP leaves it at 1.")
CONCENTRATING = _condition("Concentrating", "Any damage calls for a Con save to keep its spell.")
IS_POISONED = _condition("Poisoned", "It has disadvantage on checks.")
IS_RESTRAINED = _condition("Restrained", "It has disadvantage on Dex saves, and attacks on it have advantage.")
EXHAUSTION_LEVEL = shared.count(
    "Exhaustion", "dnd5e:exhaustion", DEADLY_EXHAUSTION - 1, "It hinders saves and checks. A sixth level is death.",
    variant=True,
)  # fmt: skip
