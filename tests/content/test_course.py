"""What the steps of a lesson say."""

import pytest
from figures import step_of

import f1fig
from f1fig import Figure


def test_the_two_grid_lesson(pair):
    steps = Figure(pair, steps=True).steps
    captions = {step.name: step.caption for step in steps}
    names = "result-1 result-2 precision recall blocks f1 comparison disclaimer"
    assert set(names.split()) <= set(captions) and len(captions) == len(steps)
    assert "A = (TP, FP, FN, TN) = (2, 1, 1, 1)" in captions["result-1"]
    assert "predicted positive" in captions["precision"] and "1/1 = 1" in captions["precision"]
    assert "actual positives were found" in captions["recall"] and "1/3" in captions["recall"]
    assert len({step.description for step in steps}) == len(steps)


def test_a_class_lesson_shows_its_working(three):
    captions = {step.name: step.caption for step in Figure(three, steps=True).steps}
    assert captions["macro"].endswith("(4/5 + 0 + 0)/3 = 4/15 ≈ 0.267.")
    assert captions["micro"].endswith("4/(4 + 4 + 4) = 4/12 = 1/3 ≈ 0.333.")


def test_more_classes_make_no_more_steps():
    def names(classes):
        labels = list(range(classes))
        result = f1fig.from_labels(labels * 2, labels + labels[1:] + [0])
        return [step.name for step in Figure(result, steps=True).steps]

    assert len(names(500)) <= len(names(50))
    assert {"macro", "micro"} <= set(names(500))


@pytest.mark.parametrize(("transpose", "in_row"), [(False, "FN"), (True, "FP")])
def test_a_caption_says_which_error_is_in_the_row(three, transpose, in_row):
    caption = step_of(Figure(three, steps=True, transpose=transpose), "class").caption
    assert f"{in_row} is the rest of its row" in caption
