"""What a table means: label columns, named counts or a matrix."""
