"""What a Figure accepts, and what its methods return."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from figures import step_of, tables
from geometry import texts

import f1fig
from f1fig import Figure, InputError


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"panels": "grd"}, "Did you mean 'grid'"),
        ({"titel": "x"}, "Did you mean 'title'"),
        ({"positive": "x"}, "is an input option"),
        ({"size": "big"}, "--size: expected page, slide"),
        ({"size": "slide", "width": 500}, "not both"),
        ({"beta": 0}, "--beta: expected a positive"),
        ({"top": 0}, "--top: expected all"),
    ],
)
def test_bad_options(pair, options, message):
    with pytest.raises(InputError, match=message):
        Figure(pair, **options)


def test_two_class_and_many_class_results_are_not_merged(pair, three):
    (per_class,) = f1fig.read(counts=["P:tp=8,fp=2,fn=0", "N:tp=1,fp=0,fn=2"], per_class=True)
    binary = f1fig.from_labels([0, 1, 1], [0, 1, 0])
    other = f1fig.from_labels([1, 7, 7], [1, 7, 1], positive=1)
    for results in ([*pair, three], [other, three], [pair[0], per_class]):
        with pytest.raises(InputError, match="same --positive or the same --labels"):
            Figure(results)
    listed = f1fig.from_labels([0, 1, 1], [0, 1, 0], labels=[0, 1, 2])
    for results in (
        [listed, three],
        [binary, three],
        [binary, three.against_rest("1")],
    ):
        assert sum("confusion grid" in name for name in tables(Figure(results).to_svg())) == 2


def test_steps_can_be_picked_and_given_other_captions(pair):
    whole = Figure(pair, steps=True)
    short = whole.with_captions({"f1": "Now <you> try."}).with_steps(1, "f1")
    assert [step.caption for step in short.steps] == [whole.steps[0].caption, "Now <you> try."]
    assert {"Now <you> try.", step_of(whole, "f1").heading, "2TP=4"} <= set(texts(short.to_svg(2)))
    assert whole.steps == Figure(pair, steps=True).steps
    with pytest.raises(InputError, match=f"give 1 to {len(whole.steps)} "):
        whole.with_steps("nothing")


def test_threads_draw_what_one_thread_draws(digits):
    work = [(result, format) for result in digits for format in ("svg", "png", "pdf")] * 2
    shared = Figure(digits[0], steps=True)

    def draw(job):
        return Figure(job[0], scale=0.5).render(job[1]), shared.to_svg(3)

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(draw, work)) == list(map(draw, work))
