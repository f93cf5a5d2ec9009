"""The accuracy card."""

from figures import counts, drawn, matrix


def test_accuracy_stands_beside_the_class_that_it_hides():
    said = drawn(matrix([[0, 1], [0, 99]], "A,B"), panels="accuracy,disclaimer")
    assert "accuracy = 99/100 = 0.99" in said
    assert "It does worst on class A, finding 0 of its 1 example." in said
    assert "NOT accuracy" not in said and "NOT safety" in said


def test_the_diagonal_holds_the_right_predictions():
    assert "175 on the diagonal, 25 off it" in drawn(counts(45, 20, 5, 130), panels="accuracy")
