"""The rules that ship as starting points."""

from fallgui.campaign.rule_files.reading import parse
from fallgui.storage.home import resource
from fallgui.systems.house.bases import as_written, on_base
from fallgui.systems.house.rule import HouseRule


def starters(base: str) -> list[HouseRule]:
    """Returns the rules to start from: the base game unchanged, and then the shipped rules in order of file name.

    A shipped rule that changes a game is moved onto `base`.
    """
    rules = [parse(file.read_text("utf-8"), file.name) for file in sorted(resource("rules").glob("*.toml"))]
    moved = [on_base(rule, base) if rule.base else rule for rule in rules]
    return [
        as_written(base, "Our falling rule"),
        *(rule for rule in moved if rule._replace(source="") != as_written(base, rule.name)),
    ]
