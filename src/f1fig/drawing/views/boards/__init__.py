"""Views that a lesson lays out for one idea, one to a file."""
