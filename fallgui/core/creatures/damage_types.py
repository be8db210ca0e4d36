"""The types of damage that every game's hazards can deal. A game may add its own."""

BLUDGEONING, PIERCING, SLASHING = PHYSICAL = "bludgeoning", "piercing", "slashing"
OTHER = "other"  # no defence touches it
DAMAGE_TYPES = (
    *("acid", BLUDGEONING, "cold", "fire", "force", "lightning", "necrotic"),
    *(PIERCING, "poison", "psychic", "radiant", SLASHING, "thunder"),
)
# What a defence can be against, besides one type.
ANY_PHYSICAL, EVERY_TYPE = "physical", "all"
# What D&D 3.5 and the Pathfinder games call two of them.
OWN_WORDS = {"lightning": "electricity", "thunder": "sonic"}


def covers(defended: str, kind: str) -> bool:
    return defended in (kind, EVERY_TYPE) or (defended == ANY_PHYSICAL and kind in PHYSICAL)
