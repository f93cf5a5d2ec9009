project = "Model report"
extensions = ["f1fig.sphinx", "myst_parser"]
numfig = True
f1fig_defaults = {"digits": 2}
