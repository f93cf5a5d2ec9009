"""What people use today, written as lean as it can be. The benchmark times f1fig beside these.

As a script: peers.py counts OUT | peers.py matrix FILE OUT | peers.py csv FILE OUT |
peers.py batch FILE FOLDER
"""

import io
import sys
from pathlib import Path


def scikit_learn(matrix, format="svg", pixels=None):
    """ConfusionMatrixDisplay with no pyplot and no colour bar."""
    import numpy as np
    from matplotlib.figure import Figure
    from sklearn.metrics import ConfusionMatrixDisplay

    figure = (
        Figure() if pixels is None else Figure((6.4, 6.4 * pixels[1] / pixels[0]), pixels[0] / 6.4)
    )
    ConfusionMatrixDisplay(np.asarray(matrix)).plot(ax=figure.subplots(), colorbar=False)
    out = io.BytesIO()
    figure.savefig(out, format=format)
    return out.getvalue()


def scikit_learn_image(matrix, pixels):
    """The canvas as a Pillow image, with no PNG in between."""
    from PIL import Image

    # The canvas may be a row short, since matplotlib rounds its height down.
    raw = scikit_learn(matrix, "rgba", pixels)
    return Image.frombytes("RGBA", (pixels[0], len(raw) // 4 // pixels[0]), raw)


def vega_lite(matrix):
    import vl_convert

    cells = [{"a": r, "p": c, "n": n} for r, row in enumerate(matrix) for c, n in enumerate(row)]
    count = {"field": "n", "type": "quantitative"}
    specification = {
        "data": {"values": cells},
        "encoding": {
            "y": {"field": "a", "type": "nominal"},
            "x": {"field": "p", "type": "nominal"},
        },
        "layer": [
            {"mark": "rect", "encoding": {"color": {**count, "legend": None}}},
            {"mark": "text", "encoding": {"text": count}},
        ],
    }
    return vl_convert.vegalite_to_svg(specification)


def main(task, *paths):
    if task == "counts":
        Path(paths[0]).write_bytes(scikit_learn([[2, 1], [1, 1]]))
        return
    if task == "matrix":
        import numpy as np

        cells = np.loadtxt(paths[0], int, delimiter=",")
        Path(paths[1]).write_bytes(scikit_learn(cells, Path(paths[1]).suffix[1:]))
        return
    import pandas as pd

    frame = pd.read_csv(paths[0], engine="pyarrow")
    if task == "csv":
        Path(paths[1]).write_bytes(scikit_learn(pd.crosstab(frame.actual, frame.predicted)))
        return
    from sklearn.metrics import confusion_matrix

    Path(paths[1]).mkdir(exist_ok=True)
    for name, group in frame.groupby("slice"):
        matrix = confusion_matrix(group.actual, group.predicted)
        Path(paths[1], f"{name}.svg").write_bytes(scikit_learn(matrix))


if __name__ == "__main__":
    main(*sys.argv[1:])
