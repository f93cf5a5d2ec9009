"""How often the intervals hold the true value, over seeded test sets from known populations."""

import argparse

import numpy as np

import f1fig
from f1fig.scores import intervals
from f1fig.scores.intervals import Interval
from f1fig.scores.metrics import Average, Formula, Scores

MEASURES = ("precision", "recall", "F1", "micro F1", "macro F1")


def population(shares, recalls):
    """Each cell's probability. A class's errors fall on the others by their size."""
    shares = np.array(shares) / sum(shares)
    others = shares * (1 - np.eye(len(shares)))
    recalls = np.broadcast_to(recalls, shares.shape)
    errors = others / others.sum(1, keepdims=True) * (1 - recalls)[:, None]
    return shares[:, None] * (np.diag(recalls) + errors)


CASES = [
    ("2 equal classes, recall 0.8", population([1, 1], 0.8), (20, 100, 1000)),
    ("2 classes, 5% positive", population([1, 19], [0.7, 0.98]), (100, 600, 5000)),
    ("3 classes, 10% to 60%", population([1, 3, 6], [0.6, 0.75, 0.9]), (100, 300, 3000)),
    ("10 equal classes, recall 0.9", population([1] * 10, 0.9), (400, 2000)),
    ("10 equal classes, recall 0.99", population([1] * 10, 0.99), (600, 2000)),
    ("50 equal classes, recall 0.6", population([1] * 50, 0.6), (2500,)),
]


def coverage(cells, examples, trials, level=0.95):
    """For each measure, the intervals that held the truth and the intervals that were given.

    Precision, recall and F1 are those of the first class.
    """
    hits, actual, predicted = cells.diagonal(), cells.sum(1), cells.sum(0)
    f1 = 2 * hits / (actual + predicted)
    truths = hits[0] / predicted[0], hits[0] / actual[0], f1[0], hits.sum(), f1.mean()
    counts = {name: [0, 0] for name in MEASURES}
    labels = [f"c{at}" for at in range(len(cells))]
    for drawn in np.random.default_rng(0).multinomial(examples, cells.ravel(), trials):
        result = f1fig.from_matrix(drawn.reshape(cells.shape), rows="actual", labels=labels)
        scores = Scores(result, Formula())
        first = scores.of(labels[0])
        found = (
            intervals.of_share(first.precision, level),
            intervals.of_share(first.recall, level),
            intervals.of_f1(first, level),
            intervals.of_average(Average.MICRO, scores, level),
            intervals.of_average(Average.MACRO, scores, level),
        )
        for name, truth, interval in zip(MEASURES, truths, found, strict=True):
            if isinstance(interval, Interval):
                counts[name][0] += interval.low <= float(truth) <= interval.high
                counts[name][1] += 1
    return counts


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=4000)
    trials = parser.parse_args().trials
    print("| Population | Examples |", " | ".join(MEASURES), "| macro F1 given |")
    print("|---" * (len(MEASURES) + 3) + "|")
    for name, cells, sizes in CASES:
        for examples in sizes:
            counts = coverage(cells, examples, trials)
            row = [f"{held / given:.1%}" if given else "–" for held, given in counts.values()]
            row.append(f"{counts['macro F1'][1] / trials:.0%}")
            print(f"| {name} | {examples:,} |", " | ".join(row), "|", flush=True)
