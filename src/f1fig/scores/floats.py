"""Scores in 16 or 32 bits, which are compared with a threshold as they print."""

import math
import struct


def narrowed(number: float, bits: int) -> float:
    """The nearest number of that precision."""
    code = {16: "e", 32: "f", 64: "d"}[bits]
    try:
        return float(struct.unpack(code, struct.pack(code, number))[0])
    except OverflowError:
        return number


def as_printed(number: float, bits: int) -> float:
    """A narrow float as its own library prints it: float32's 0.699999988 is 0.7."""
    shorter = (float(f"{number:.{digits}g}") for digits in range(1, 10 if bits < 64 else 1))
    return next((short for short in shorter if narrowed(short, bits) == number), number)


def cutoff(threshold: float, bits: int) -> float:
    """The least positive score of that precision, for engines that compare whole columns.

    Compare it with the scores widened to 64 bits.
    """
    nearest = narrowed(threshold, bits)
    return nearest if as_printed(nearest, bits) >= threshold else math.nextafter(nearest, math.inf)
