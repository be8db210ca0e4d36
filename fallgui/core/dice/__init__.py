"""Dice: their pools, their exact totals, and the table that a rule throws them on."""
