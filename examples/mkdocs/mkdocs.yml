site_name: Model report
site_dir: ../../out/mkdocs
plugins:
  - f1fig:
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
