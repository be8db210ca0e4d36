"""Conditions that more than one game may have. A game lists those that its rules give."""

from fallgui.core.creatures.harm import DEAD, DOWN, HALF_HP, Condition

PRONE = Condition("prone", "falls prone", lasts=True, of_landing=True)
STUNNED = Condition("stunned", "is stunned", lasts=True, of_landing=True)
BROKEN_BONES = Condition("broken-bones", "breaks a bone", lasts=True, of_landing=True)
STAGGERED = Condition("staggered", "is staggered", lasts=True, of_landing=True)
INACTIVE = Condition("inactive", "is left inactive", lasts=True, of_landing=True)
DYING = Condition("dying", "is left dying", of_the_living=True)
# The same, for a game in which it lasts until someone stabilises the creature.
LEFT_DYING = Condition("dying", "is left dying", of_the_living=True, lasts=True, figure="is_dying")

# A script can ask any system for the chance of these, which is 0 where its game has no such thing.
ALWAYS_REPORTED = (DOWN, DEAD, PRONE, STUNNED, BROKEN_BONES, STAGGERED, INACTIVE, HALF_HP)
