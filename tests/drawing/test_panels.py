"""Which panels are drawn."""

from figures import drawn


def test_panels_can_be_taken_from_the_usual_set(pair):
    said = drawn(pair, panels="-disclaimer,+mean")
    assert "TP=2" in said and "harmonic" in said and "does not claim" not in said


def test_a_list_of_panels_draws_those_and_no_others(pair, three):
    for results, score in ((pair, "F1 = 4/6"), (three, "macro F1 = 4/15")):
        assert score not in drawn(results, panels="grid,rates,blocks")
        assert score in drawn(results, panels="scores")
