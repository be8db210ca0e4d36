"""The main window and the GM screen, with their menus and bars."""
