"""The steps from each released format of the campaign to the next. Each is `upgrade` in the format's module.

A step names tables, systems and inputs as they were in its day, and uses no other part of fallgui, so that it
still works when they have changed. It returns what the GM should be told.
"""
