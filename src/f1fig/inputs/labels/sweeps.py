"""From each label's scores to sweeps. Classes and groups are settled as at any one threshold."""

import math
from array import array
from collections.abc import Mapping
from dataclasses import replace
from typing import TypeAlias

from f1fig.inputs.labels import assembly, spelling
from f1fig.inputs.labels.pairs import Key, Pairs
from f1fig.options import InputOptions
from f1fig.scores.sweep import Curve, Sweep
from f1fig.support.errors import InputError
from f1fig.support.messages import quoted

Scores: TypeAlias = "array[float]"


def assemble(
    pairs: Pairs, scores: Mapping[Key, Scores], options: InputOptions, bits: int = 64
) -> list[Sweep]:
    """In `pairs`, every score that is a number counts as above the threshold."""
    if options.predicted_names is not None:
        raise InputError("--predicted-names cannot apply to scores; give --names")
    results = assembly.assemble(pairs, replace(options, threshold=-math.inf))
    if (positive := results[0].positive) is None:
        raise InputError("a sweep needs its positive class; give --positive, and do not exclude it")
    sides = {result.name: (array("d"), array("d")) for result in results}
    for key in pairs.counts.keys() - pairs.left_out.keys():
        name = None if key[0] is None else spelling.as_written(key[0])
        sides[name][pairs.actual[key[1]] != positive].extend(scores[key])
    if options.threshold is None and not any(hits for hits, _ in sides.values()):
        raise InputError(f"no example is {quoted(positive)}, so no threshold is the best")
    made = []
    for result in results:
        # Sorting is quick where each label's scores come sorted.
        hits, others = (array("d", sorted(side)) for side in sides.pop(result.name))
        made.append(Sweep.of(result, Curve(hits, others, bits), options.threshold))
    return made
