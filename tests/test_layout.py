"""What import-linter cannot hold about the code's layout."""

import ast
import re
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]
SOURCES = {path: path.read_text(encoding="utf-8") for path in (ROOT / "fallgui").rglob("*.py")}
OF_EACH_RULE = {"Scene", "Creature", "Faller", "Choices", "Plan"}


def test_a_class_name_means_one_thing():
    modules = map(ast.parse, SOURCES.values())
    names = Counter(node.name for module in modules for node in module.body if isinstance(node, ast.ClassDef))
    assert {name for name, count in names.items() if count > 1} == OF_EACH_RULE


def test_no_class_is_built_as_the_program_runs():
    calls = (node for text in SOURCES.values() for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Call))
    assert [ast.unparse(call) for call in calls if ast.unparse(call.func) == "type" and len(call.args) == 3] == []


def test_no_rule_keeps_a_cache():
    assert [path.name for path, text in SOURCES.items() if "systems" in path.parts[-3:] and "_cache" in text] == []


def test_the_tests_folders_are_the_codes():
    folders = {path.parent.relative_to(ROOT / "tests") for path in (ROOT / "tests").rglob("test_*.py")}
    assert {str(each) for each in folders if not (ROOT / "fallgui" / each).is_dir()} == {"manual", "packaging"}


def calls_in(tree):
    return [node.func for node in ast.walk(tree) if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute)]


def test_nothing_asks_qt_for_what_pyside_gives_the_wrong_owner():
    called = {call.attr for text in SOURCES.values() for call in calls_in(ast.parse(text))}
    assert called & {"itemAt", "itemAtPosition", "takeAt", "screen"} == set()


def test_no_widget_sets_its_own_size_as_it_is_resized():
    nodes = (node for text in SOURCES.values() for node in ast.walk(ast.parse(text)))
    for widget in (node for node in nodes if isinstance(node, ast.ClassDef)):
        methods = {each.name: each for each in widget.body if isinstance(each, ast.FunctionDef)}
        reached, to_read = set(), ["resizeEvent"]
        while to_read:
            reached.add(name := to_read.pop())
            calls = calls_in(methods[name]) if name in methods else []
            to_read += {call.attr for call in calls if ast.unparse(call.value) == "self"} - reached
        sizing = [name for name in reached if re.fullmatch(r"resize|adjustSize|set(Fixed|Minimum|Maximum)\w+", name)]
        assert (widget.name, sizing) == (widget.name, [])
