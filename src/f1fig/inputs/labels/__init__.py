"""From labels as they were written to a `Confusion`."""
