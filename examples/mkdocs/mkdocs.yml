# Both `mkdocs build` and `zensical build` read this file.
site_name: Model report
site_dir: out
watch:
  - ../breast_cancer.csv
markdown_extensions:
  - f1fig.markdown:
      defaults:
        width: 760
theme:
  name: material
  font: false
  palette:
    - scheme: default
      toggle: { icon: material/weather-night, name: Switch to dark }
    - scheme: slate
      toggle: { icon: material/weather-sunny, name: Switch to light }
