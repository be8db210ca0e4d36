"""A save as the GM types it: a result, a total that a player calls out, or what the dice show."""

from fallgui.core.dice import (
    CRITICAL_FAIL,
    CRITICAL_PASS,
    FAIL,
    PASS,
    AnyCheck,
    Ask,
    Check,
    DiceSource,
    Said,
)
from fallgui.core.dice.sources import throw
from fallgui.core.errors import InputError, quoted
from fallgui.core.numbers import read_number

_WORDS = {
    **dict.fromkeys(("s", "saved", "save", "success", "p", "pass", "y", "yes"), PASS),
    **dict.fromkeys(("f", "failed", "fail", "failure", "n", "no"), FAIL),
    **dict.fromkeys(("cs", "critical success"), CRITICAL_PASS),
    **dict.fromkeys(("cf", "critical failure"), CRITICAL_FAIL),
}


def read_save(check: AnyCheck, text: str, chance: DiceSource, *, is_a_total: bool) -> Said | None:
    """Returns what the text says of the check, or None if it is blank. Raises InputError if it is impossible."""
    word, verdicts = " ".join(text.lower().split()), [each.verdict for each in check.degrees]
    if not word:
        return None
    if _WORDS.get(word) in verdicts:
        return Said(verdicts.index(_WORDS[word]))
    if not isinstance(number := read_number(word), int):
        results = "s, f, cs or cf" if CRITICAL_PASS in verdicts else "s or f"
        raise InputError(f"{check.label} takes a whole number, or {results} for its result, not {quoted(text)}.")
    pool, added = max(check.pools, key=lambda each: each.most), check.added if isinstance(check, Check) else ()
    ask = Ask(check.label, pool, bonus=check.bonus)
    if check.bonus is not None and (is_a_total or number > pool.most):
        return Said(total=ask.called(number).total + check.bonus)
    more = sum(throw(chance, Ask(check.label, each)).total for each in added)
    return Said(total=ask.showing(number).total + more + (check.bonus or 0))
