"""The manual's pages, the links between them, and search. Its contents page lists the pages and gives their order."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

CONTENTS = "README.md"
LINK = re.compile(r"(!?)\[([^\]]*)\]\(([^)\s]+)\)")
_HEADING = re.compile(r"#{1,6} (.*)")
_LINE_MARKS = re.compile(r"^\s*(?:[-*>]|\d+\.) |^[-|: ]+$")
_INLINE_MARKS = re.compile(r"\\(\W)|`([^`]*)`|\*+")
_EXCERPT_BEFORE, _EXCERPT_LENGTH = 24, 110


class Place(NamedTuple):
    file: str  # from the manual's folder, with forward slashes
    anchor: str = ""


class ManualSection(NamedTuple):
    heading: str
    text: str  # without markup


class ManualPage(NamedTuple):
    group: str  # the heading that the contents page lists it under
    markdown: str
    sections: tuple[ManualSection, ...]

    @property
    def title(self) -> str:
        return self.sections[0].heading


class Match(NamedTuple):
    place: Place
    title: str
    excerpt: str


class Manual:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.pages = {CONTENTS: self._read(CONTENTS, "")}
        for part in re.split(r"^## ", self.pages[CONTENTS].markdown, flags=re.MULTILINE)[1:]:
            for _, _, file in LINK.findall(part):
                if file.endswith(".md") and (folder / file).is_file():
                    self.pages.setdefault(file, self._read(file, part.partition("\n")[0]))

    def _read(self, file: str, group: str) -> ManualPage:
        markdown = (self.folder / file).read_text(encoding="utf-8")
        return ManualPage(group, markdown, tuple(_sections(markdown)))

    def search(self, text: str) -> list[Match]:
        """Returns the sections that hold every word, counting their page's title. The best matches come first."""
        words = search_words(text)
        if not words:
            return []
        phrase, found = " ".join(words), []
        for file, page in self.pages.items():
            for section in page.sections:
                heading, body = section.heading.lower(), section.text.lower()
                own = [word in heading or word in body for word in words]
                if any(own) and all(here or word in page.title.lower() for word, here in zip(words, own, strict=True)):
                    first = section is page.sections[0]
                    place = Place(file, "" if first else anchor(section.heading))
                    title = page.title if first else f"{page.title} › {section.heading}"
                    rank = (phrase not in heading, file == CONTENTS, phrase not in body, -body.count(phrase))
                    found.append((rank, Match(place, title, _excerpt(section.text, [phrase, *words]))))
        return [match for _, match in sorted(found, key=lambda each: each[0])]


def system_page(id: str) -> str:
    return f"systems/{id}.md"


def search_words(text: str) -> list[str]:
    return text.lower().split()


def anchor(heading: str) -> str:
    """Returns a heading's anchor as GitHub makes it, so that one link works in the repository and the window."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def follow(file: str, link: str) -> Place | None:
    """Returns where a link on that page leads, or None if it leaves the manual."""
    path, _, fragment = link.partition("#")
    target = posixpath.normpath(posixpath.join(posixpath.dirname(file), path)) if path else file
    return None if ":" in path or target.startswith(("..", "/")) else Place(target, fragment)


def _sections(markdown: str) -> Iterator[ManualSection]:
    heading, lines, in_code = "", list[str](), False
    for line in markdown.splitlines():
        if line.lstrip().startswith("```"):
            in_code = not in_code
        elif in_code:
            lines.append(line)
        elif match := _HEADING.match(line):
            if heading:
                yield ManualSection(heading, " ".join(" ".join(lines).split()))
            heading, lines = _plain(match[1]), []
        else:
            lines.append(_plain(line))
    yield ManualSection(heading, " ".join(" ".join(lines).split()))


def _plain(line: str) -> str:
    line = LINK.sub(lambda link: "" if link[1] else link[2], _LINE_MARKS.sub("", line))
    if line.startswith("|"):
        line = re.sub(r"(?<!\\)\|", "·", line[1:])
    return _INLINE_MARKS.sub(lambda mark: mark[1] or mark[2] or "", line)


def _excerpt(text: str, wanted: list[str]) -> str:
    """Returns the part of the text around the first phrase in `wanted` that it holds."""
    at = next((text.lower().index(each) for each in wanted if each in text.lower()), 0)
    start = text.find(" ", at - _EXCERPT_BEFORE, at) + 1 or at if at > _EXCERPT_BEFORE else 0
    end = start + _EXCERPT_LENGTH
    return f"{'…' if start else ''}{text[start:end]}{'…' if end < len(text) else ''}"
