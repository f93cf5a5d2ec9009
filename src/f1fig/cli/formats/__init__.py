"""The formats that `f1fig report` prints, one a file."""
