"""The notes card."""

import pytest
from figures import drawn, matrix

import f1fig


def test_notes(pair):
    said = drawn(matrix([[0, 1], [0, 99]], "A,B"))
    assert "Always guessing class B would be as accurate (99/100 against 99/100)" in said
    assert "Class A was never predicted" in said
    assert "the mean of class F1s is 2/5, and the F1 of mean precision and recall is 5/8" in drawn(
        matrix([[1, 3], [0, 1]])
    )
    assert "Notes" not in drawn(pair[0])
    assert "would move F1 from 2/3 to 2/5" in drawn(pair[0], panels="+notes")
    assert "Notes" not in drawn(matrix([[900, 10], [10, 900]]))


@pytest.mark.parametrize(("tp", "fragile"), [(10, True), (11, False)])
def test_the_fragile_note_starts_at_a_twentieth(tp, fragile):
    result = f1fig.from_counts(tp=tp, fp=0, fn=0, tn=50)
    assert ("Turning one TP" in drawn(result, panels="notes")) == fragile


def test_there_are_at_most_three_notes():
    said = drawn(matrix([[1, 9, 0], [0, 1, 0], [1, 0, 0]]), panels="notes")
    openings = ("Always guessing", "was never predicted", "Turning one", "two definitions")
    assert sum(opening in said for opening in openings) == 3
