"""The stages that a hazard puts round a fall."""
