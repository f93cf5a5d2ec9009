"""A slice that meets few of the classes costs only those."""

import random

import pytest
from sklearn.metrics import f1_score

import f1fig
from f1fig.content.scales import scales_of
from f1fig.scores import metrics
from f1fig.scores.metrics import Formula, Scores


def test_only_the_classes_met_are_scored(here, monkeypatch):
    chance = random.Random(0)
    rows = [(f"g{n % 40}", f"c{n}", f"c{chance.choice((n, n, n // 2))}") for n in range(400)]
    file = here("p.csv", "\n".join(map(",".join, [("g", "actual", "predicted"), *rows])))
    results, scored, score = f1fig.read(file, by="g"), [], metrics.score_class
    monkeypatch.setattr(metrics, "score_class", lambda *given: scored.append(1) or score(*given))
    assert len(scales_of((Scores(each, Formula()) for each in results), "f1").order) == 400
    assert len(scored) <= 2 * len(rows)
    for result in results[:3]:
        _, actual, predicted = zip(*(row for row in rows if row[0] == result.name), strict=True)
        wanted = f1_score(actual, predicted, average="macro")
        assert result.metrics()["macro_f1"] == pytest.approx(wanted)
        assert tuple(result.tallies) == result.classes
        assert result.tallies["c399"] == (0, 0, 0, 10)
