"""Results from what a program holds: sequences, arrays and data frames."""
