"""Values that are stored as JSON, and so may be of any kind."""

import json
from typing import Any

Row = dict[str, Any]

FIGURE = "figures."  # starts the name of each of a creature's figures, in an unpacked row


def of_kind(stored: Any, default: Any) -> Any:
    """Returns the stored value, or the default if the two are different kinds of JSON."""
    kind = next((kind for kind in (bool, int | float, str, list, dict) if isinstance(default, kind)), object)
    return stored if isinstance(stored, kind) else default


def unpacked(row: Row) -> Row:
    """Returns the row with each of a creature's figures as a column, so that each is changed and undone by itself."""
    if "figures" not in row:
        return row
    figures = of_kind(json.loads(row["figures"]), {})
    columns = {name: value for name, value in row.items() if name != "figures"}
    return columns | {FIGURE + name: value for name, value in figures.items()}


def packed(table: str, row: Row) -> Row:
    """Returns an unpacked row as that table stores it, with a creature's figures in one JSON column."""
    if table != "creatures":
        return row
    columns = {name: value for name, value in row.items() if not name.startswith(FIGURE)}
    return columns | {"figures": json.dumps(figures_in(row), sort_keys=True)}


def figures_in(row: Row) -> dict[str, Any]:
    """Returns the figures of an unpacked row, leaving out any that is None, which the creature does not have."""
    return {
        name.removeprefix(FIGURE): value for name, value in row.items() if name.startswith(FIGURE) and value is not None
    }
