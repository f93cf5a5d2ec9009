"""The cards that work the averages out."""

from figures import drawn, matrix


def test_one_vs_rest_and_averages_are_worked_out(three):
    said = drawn(three, panels="one-vs-rest,averages")
    for text in (
        "TP=2 FN=0 FP=1 TN=3",
        "sum TP=2 FN=4 FP=4 TN=8",
        "macro precision = (2/3 + 0 + 0)/3 = 2/9",
        "macro recall = (1 + 0 + 0)/3 = 1/3",
        "macro F1 = (4/5 + 0 + 0)/3 = 4/15",
        "micro F1 = 4/(4 + 4 + 4) = 4/12 = 1/3",
    ):
        assert text in said


def test_the_weighted_sum_is_over_the_examples():
    said = drawn(matrix([[3, 1], [0, 1]]), panels="averages")
    assert "weighted F1 = (4×6/7 + 1×2/3)/5 = 86/105" in said
