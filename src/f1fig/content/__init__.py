"""What a figure knows and says: facts, sentences, descriptions, steps and their words."""
