"""The house rule editor: a form beside a live curve."""
