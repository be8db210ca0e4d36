"""A seeded monkey that plays the installed `fallgui` on a real X server, with a real mouse and keys."""
