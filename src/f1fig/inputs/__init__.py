"""Files, arrays and frames become `Confusion`s. A guess that could change a number is refused."""
