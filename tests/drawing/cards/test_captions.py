"""What a card says on its own step."""

from f1fig import Figure, from_counts


def test_a_step_claims_no_caveat_or_gap_that_is_not_there():
    result = from_counts(tp=204, fp=3, fn=8, tn=354)
    figure = Figure(result, steps=True, panels="+notes,+mean")
    said = {step.name: step.caption for step in figure.steps}
    assert "No caveat" in said["notes"] and "call for care" not in said["notes"]
    assert "between 68/69 and 51/53" in said["mean"]
