"""What people use today, written as lean as it can be. The benchmark times f1fig beside these.

As a script: peers.py TASK [FILE] OUT, for any of `TASKS`.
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


def counts():
    return scikit_learn([[2, 1], [1, 1]])


def matrix(path, format):
    import numpy as np

    return scikit_learn(np.loadtxt(path, int, delimiter=","), format)


def dense(path, format):
    """The ten classes with the lowest F1."""
    import numpy as np
    import pandas as pd

    cells = pd.read_csv(path, header=None).to_numpy()
    lowest = np.argsort(2 * cells.diagonal() / (cells.sum(0) + cells.sum(1)))[:10]
    return scikit_learn(cells[np.ix_(lowest, lowest)], format)


def _crossed(frame, format):
    import pandas as pd

    return scikit_learn(pd.crosstab(frame.actual, frame.predicted), format)


def csv(path, format):
    import pandas as pd

    return _crossed(pd.read_csv(path, engine="pyarrow"), format)


def text(path, format):
    """pandas' pyarrow engine cannot read line breaks in cells."""
    import pandas as pd

    return _crossed(pd.read_csv(path, usecols=["actual", "predicted"]), format)


def lines(path, format):
    import pandas as pd

    return _crossed(pd.read_json(path, lines=True, engine="pyarrow"), format)


def sets(path, format):
    import pandas as pd
    from sklearn.metrics import multilabel_confusion_matrix
    from sklearn.preprocessing import MultiLabelBinarizer

    frame, coder = pd.read_csv(path, engine="pyarrow").fillna(""), MultiLabelBinarizer()
    actual, predicted = ([cell.split("|") for cell in frame[n]] for n in ("actual", "predicted"))
    tables = multilabel_confusion_matrix(coder.fit_transform(actual), coder.transform(predicted))
    return scikit_learn(tables.sum(0), format)


def sweep(path, format):
    import pandas as pd
    from matplotlib.figure import Figure
    from sklearn.metrics import precision_recall_curve

    frame, figure, out = pd.read_csv(path, engine="pyarrow"), Figure(), io.BytesIO()
    precision, recall, thresholds = precision_recall_curve(frame.actual, frame.score)
    step = len(thresholds) // 400 + 1
    cuts, precision, recall = thresholds[::step], precision[:-1:step], recall[:-1:step]
    f1 = 2 * precision * recall / (precision + recall)
    figure.subplots().plot(cuts, precision, cuts, recall, cuts, f1)
    figure.savefig(out, format=format)
    return out.getvalue()


def batch(path, folder):
    import pandas as pd
    from sklearn.metrics import confusion_matrix

    folder.mkdir(exist_ok=True)
    for name, group in pd.read_csv(path, engine="pyarrow").groupby("slice"):
        cells = confusion_matrix(group.actual, group.predicted)
        (folder / f"{name}.svg").write_bytes(scikit_learn(cells))


TASKS = {
    each.__name__: each for each in (counts, matrix, dense, csv, text, lines, sets, sweep, batch)
}

if __name__ == "__main__":
    task, inputs, out = TASKS[sys.argv[1]], sys.argv[2:-1], Path(sys.argv[-1])
    if task is batch:
        batch(*inputs, out)
    else:
        out.write_bytes(task(*inputs, out.suffix[1:]) if inputs else task())
