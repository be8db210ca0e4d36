"""The rules that ship as starting points."""

from importlib.resources import files

from fallgui.campaign.rule_files.reading import parse
from fallgui.systems.house.rule import HouseRule


def starters() -> list[HouseRule]:
    """In the order of their files' names."""
    found = sorted((files("fallgui.resources") / "rules").iterdir(), key=lambda file: file.name)
    return [parse(file.read_text("utf-8"), file.name) for file in found if file.name.endswith(".toml")]
