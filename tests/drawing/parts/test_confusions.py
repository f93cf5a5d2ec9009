"""The commonest errors, and those that moved most."""

from figures import drawn, matrix

import f1fig


def test_slices_are_not_subtracted_from_each_other():
    said = drawn(matrix([[9, 5], [0, 9]], "a,b"), matrix([[0, 0], [2, 9]], "a,b"))
    assert "11 examples. Commonest errors: b → a (2)" in said and "moved" not in said


def test_errors_that_moved_run_from_actual_to_predicted():
    said = drawn(matrix([[8, 2], [4, 6]], "a,b", "old"), matrix([[3, 7], [1, 9]], "a,b", "new"))
    assert "Errors that moved most from old: a → b (+5) b → a (−3)" in said


def test_errors_that_moved_tell_fp_from_fn():
    def per_class(name, *specs):
        return f1fig.read(counts=specs, per_class=True)[0].named(name)

    old = per_class("old", "a:tp=8,fp=1,fn=2", "b:tp=5,fp=9,fn=5")
    new = per_class("new", "a:tp=3,fp=1,fn=7", "b:tp=5,fp=2,fn=5")
    assert "moved most from old: FP of b (−7) FN of a (+5)" in drawn(old, new)
