"""Runs first in an app that is built under Wine, where Qt crashes if it asks for the desktop's colours."""

from PySide6.QtGui import QGuiApplication

QGuiApplication.setDesktopSettingsAware(False)
