"""Parts that are laid out once for many figures."""

import random
from concurrent.futures import ThreadPoolExecutor

import f1fig
from f1fig import Figure
from f1fig.drawing import kit
from f1fig.export import svg

CHOICES = {
    "size": [None, "slide", "column", "page", "900x900"],
    "lang": [None, "de"],
    "theme": ["light", "dark", "auto", {"colors": {"panel": "#eeeedd"}}],
    "normalize": [None, "predicted"],
    "not_claim": [None, ["causation"], ["speed"]],
    "font_size": [None, "9pt"],
    "steps": [False, False, True],
}


def test_a_figure_is_the_same_whatever_was_drawn_before_it_or_beside_it(three):
    choose = random.Random(3).choice
    results = [three, *(f1fig.from_counts(tp=10**n, fp=1, fn=2, tn=3) for n in range(3))]
    asked = [(choose(results), {k: choose(v) for k, v in CHOICES.items()}) for _ in range(80)]

    def drawn(request):
        return Figure(request[0], **request[1]).to_svg()

    def afresh(request):
        kit._answers.cache_clear()
        svg._kept_writer.cache_clear()
        return drawn(request)

    expected = list(map(afresh, asked))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(drawn, asked * 2)) == expected * 2
