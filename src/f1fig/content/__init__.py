"""A figure in words: its description, and the steps that teach it."""
