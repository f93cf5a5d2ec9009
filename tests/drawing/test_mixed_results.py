"""Two-class results in one figure with many-class results."""

import pytest
from figures import drawn

import f1fig
from f1fig import Figure, InputError


def test_a_slice_that_met_only_0_and_1_is_drawn_by_class(three):
    assert "F1 by class" in drawn(f1fig.from_labels([0, 1, 1], [0, 1, 0]), three)


@pytest.mark.parametrize(("classes", "positive"), [("012", "0"), ("abc", "a"), ("abc", "b")])
def test_a_chosen_positive_class_is_never_ignored(classes, positive):
    two = f1fig.from_labels([*classes[:2]], [*classes[:2]], positive=positive)
    with pytest.raises(InputError, match=f"positive class '{positive}' cannot apply"):
        Figure(two, f1fig.from_labels([*classes], [*classes]))
