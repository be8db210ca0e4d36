"""The icon and the version, in the forms that Windows and macOS take."""

import re
from pathlib import Path

from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from fallgui import __version__
from fallgui.storage.home import resource

BUNDLE_INFO = {
    "CFBundleVersion": __version__,
    "LSApplicationCategoryType": "public.app-category.role-playing-games",
    "NSHighResolutionCapable": True,
    "NSPrincipalClass": "NSApplication",
}


def write_icons(folder: Path) -> dict[str, Path]:
    """By suffix. They are drawn from the SVG, since macOS wants 1024 pixels."""
    image = QImage(1024, 1024, QImage.Format.Format_RGBA8888)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(resource("icon.svg"))).render(painter)
    picture = Image.frombytes("RGBA", (image.width(), image.height()), bytes(image.constBits()))
    icons = {suffix: folder / f"fallgui{suffix}" for suffix in (".ico", ".icns")}
    for path in icons.values():
        picture.save(path)
    return icons


def version_resource(program: str) -> object:
    # This module needs pefile, which PyInstaller brings only on Windows.
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, re.findall(r"\d+", __version__)[:3]), 0)
    strings = {
        "FileDescription": "fallgui",
        "FileVersion": __version__,
        "InternalName": program,
        "OriginalFilename": f"{program}.exe",
        "ProductName": "fallgui",
        "ProductVersion": __version__,
    }
    english, unicode = 0x0409, 0x04B0
    table = info.StringTable(f"{english:04X}{unicode:04X}", [info.StringStruct(*each) for each in strings.items()])
    return info.VSVersionInfo(
        info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        [info.StringFileInfo([table]), info.VarFileInfo([info.VarStruct("Translation", [english, unicode])])],
    )
