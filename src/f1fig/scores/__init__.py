"""Counts and the exact arithmetic on them. No drawing and no I/O."""
