"""What users hold: figures and decks, and the documents that they hand to exporters."""
