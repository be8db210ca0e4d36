"""Characters saved by other tools. Each tool is known by the shape of its JSON."""

from fallgui.campaign.importers.document import Node
from fallgui.campaign.importers.entry import Entry, FileCell, at, check_count, make_entry, read_stat
from fallgui.core.errors import InputError, quoted
from fallgui.core.inputs import Number
from fallgui.core.units import GRID
from fallgui.systems.games import FIGURES
from fallgui.systems.hit_points import MOST_HP
from fallgui.systems.shared import SIZES

TOOLS = "Improved Initiative, GCS, Pathbuilder or Foundry dnd5e"

_PATHBUILDER_SIZES = dict(zip("012345", SIZES, strict=True))
_FOUNDRY_SIZES = dict(zip(("tiny", "sm", "med", "lg", "huge", "grg"), SIZES, strict=True))
_HP_PART = Number("A part of the HP", 0, -MOST_HP, MOST_HP, help="One term of a sum of hit points.")


def read_characters(document: Node, file_name: str) -> list[Entry]:
    if not isinstance(document.value, list):
        return [_read_character(document, file_name)]
    with at(document.place):
        check_count(len(document.value))
    return [_read_character(each, file_name) for each in document.each()]


def _read_character(character: Node, file_name: str) -> Entry:
    if character.has("Name", "HP") or character.has("StatBlock"):
        return _improved_initiative(character)
    if character.has("build"):
        return _pathbuilder(character.get("build"))
    for key in ("system", "data"):
        if character.has(key) and character.get(key).has("attributes"):
            return _foundry(character, key)
    if character.has("attributes") and isinstance(character.get("attributes").value, list):
        return _gcs(character, file_name)
    raise InputError(f"{character.place}: This is not a character from {TOOLS}.")


def _improved_initiative(character: Node) -> Entry:
    block = character.get("StatBlock") if character.has("StatBlock") else character  # a saved character wraps it
    cells = {
        "hp": character.get("CurrentHP").cell(),
        "max_hp": block.get("HP.Value").cell(),
        "temp_hp": character.get("TemporaryHP").cell(),
        "dex": block.get("Abilities.Dex").cell(),
        "con": block.get("Abilities.Con").cell(),
    }
    name = (character if character.has("Name") else block).get("Name").name()
    return make_entry(name, cells, block.get("HP.Value").place)


def _gcs(character: Node, file_name: str) -> Entry:
    attributes = character.get("attributes")

    def calc(attr_id: str, key: str) -> FileCell | None:
        found = [each for each in attributes.each() if each.get("attr_id").value == attr_id]
        if len(found) > 1:
            raise InputError(f"{found[1].place}: {quoted(attr_id)} is given twice. Keep one.")
        return found[0].get(f"calc.{key}").cell() if found else None

    name = character.get("profile.name").name()
    if not name.text.strip():
        name = FileCell(file_name, name.place, "the character has no name, so this is the file's")
    cells = {
        "hp": calc("hp", "current"),
        "max_hp": calc("hp", "value"),
        "dex": calc("dx", "value"),
        "con": calc("ht", "value"),
    }
    return make_entry(name, cells, attributes.place)


def _pathbuilder(build: Node) -> Entry:
    parts = build.get("attributes")
    ancestry, by_class = (_number(parts.get(key)) for key in ("ancestryhp", "classhp"))
    bonus, bonus_a_level = (_number(parts.get(key), absent=0) for key in ("bonushp", "bonushpPerLevel"))
    level, con = _number(build.get("level"), "level"), _number(build.get("abilities.con"), "con")
    a_level = by_class + (con - 10) // 2 + bonus_a_level
    working = f"{ancestry + bonus} from ancestry and bonuses + level {level} × {a_level} from class, Con and bonuses"
    cells = {
        "max_hp": FileCell(str(ancestry + bonus + level * a_level), parts.place, working),
        "dex": build.get("abilities.dex").cell(),
        "con": build.get("abilities.con").cell(),
        "level": build.get("level").cell(),
        "size": _size(build.get("size"), _PATHBUILDER_SIZES),
    }
    return make_entry(build.get("name").name(), cells, parts.place)


def _foundry(actor: Node, key: str) -> Entry:
    sheet, items = actor.get(key), actor.get("items")
    hp = sheet.get("attributes.hp")
    most = hp.get("max").cell()
    if most and (extra := _number(hp.get("tempmax"), absent=0)):
        total = _number(hp.get("max"), "max_hp") + extra
        most = FileCell(str(total), most.place, f"{most.text}, with {extra:+} while an effect lasts")
    classes = [item for item in items.each() if item.get("type").value == "class"]
    level = sum(_number(item.get(f"{key}.levels"), "level") for item in classes)
    cells = {
        "hp": hp.get("value").cell(),
        "max_hp": most,
        "temp_hp": hp.get("temp").cell(),
        "dex": sheet.get("abilities.dex.value").cell(),
        "con": sheet.get("abilities.con.value").cell(),
        "level": FileCell(str(level), items.place) if classes else None,
        "size": _size(sheet.get("traits.size"), _FOUNDRY_SIZES),
    }
    return make_entry(actor.get("name").name(), cells, hp.place)


def _number(node: Node, stat: str = "", absent: int | None = None) -> int:
    """A figure that another is worked out from: a stat, or else a part of the HP."""
    cell = node.cell()
    with at(node.place):
        if cell:
            return int(read_stat(stat, cell.text) if stat else _HP_PART.read(cell.text, GRID))
        if absent is None:
            raise InputError(f"This is missing. It takes {FIGURES.get(stat, _HP_PART).accepts}.")
        return absent


def _size(node: Node, sizes: dict[str, str]) -> FileCell | None:
    cell = node.cell()
    if not cell:
        return None
    size = sizes.get(cell.text.removesuffix(".0"))
    if not size:
        raise InputError(f"{cell.place}: Size takes one of {', '.join(sizes)}, not {quoted(cell.text)}.")
    return cell._replace(text=size)
