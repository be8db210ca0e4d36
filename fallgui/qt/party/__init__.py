"""The party dock, and the preview of an import."""
