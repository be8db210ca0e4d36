"""The steps from each released format of the campaign to the next.

A step names tables, systems and inputs as they were in its day, and uses no other part of fallgui, so that it
still works when they have changed. It returns what the GM should be told.
"""

import sqlite3

from fallgui.storage.migrations import format_2, format_3, format_4, format_5, format_6

# By the format that each leads to.
STEPS = {2: format_2.upgrade, 3: format_3.upgrade, 4: format_4.upgrade, 5: format_5.upgrade, 6: format_6.upgrade}
VERSION = max(STEPS)


def migrate(connection: sqlite3.Connection, to: int = VERSION) -> list[str]:
    """Upgrades the campaign to format `to`, and returns notices for the GM. The caller holds the transaction."""
    notices = []
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    for step in range(version + 1, to + 1):
        notices += STEPS[step](connection)
        connection.execute(f"PRAGMA user_version = {step}")
    return notices
