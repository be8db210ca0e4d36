"""What import-linter cannot hold about the code's layout."""

import ast
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]
SOURCES = {path: path.read_text(encoding="utf-8") for path in (ROOT / "fallgui").rglob("*.py")}


def test_a_class_name_means_one_thing():
    modules = map(ast.parse, SOURCES.values())
    names = Counter(node.name for module in modules for node in module.body if isinstance(node, ast.ClassDef))
    assert {name for name, count in names.items() if count > 1} == {"Inputs", "Plan"}  # each system has its own


def test_no_rule_keeps_a_cache():
    assert [path.name for path, text in SOURCES.items() if "systems" in path.parts[-3:] and "_cache" in text] == []


def test_the_tests_folders_are_the_codes():
    folders = {path.parent.relative_to(ROOT / "tests") for path in (ROOT / "tests").rglob("test_*.py")}
    assert {str(each) for each in folders if not (ROOT / "fallgui" / each).is_dir()} == {"manual", "packaging"}
