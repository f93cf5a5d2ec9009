// Draws positioned primitives. Everything from the figure arrives as data, never as source.
#let data = json(bytes(sys.inputs.document))
#let unit = data.unit * 1pt
#let paints = data.paints.map(((fill, stroke, weight, dashed)) => (
  fill: if fill != none { rgb(fill) },
  stroke: if stroke != none {
    (paint: rgb(stroke), thickness: weight * unit, dash: if dashed { (3 * weight * unit, 2 * weight * unit) })
  },
))
#let pens = data.pens.map(((size, bold, ink, half)) => (
  (left, center, right).at(half),
  half,
  text.with(size: size * unit, weight: if bold { 700 } else { 400 }, fill: rgb(ink)),
))

#set document(title: data.title, date: none)
#set page(margin: 0pt)
#set text(lang: data.language, dir: ltr)
#set text(top-edge: "baseline", bottom-edge: "baseline", overhang: false)

#for sheet in data.pages {
  set text(font: (sheet.family, ..data.fonts), lang: sheet.language)
  page(width: sheet.width * unit, height: sheet.height * unit, fill: rgb(sheet.paper), figure(alt: sheet.alt, block(width: 100%, height: 100%, {
    for (x, y, w, h, radius, paint) in sheet.rects {
      let shape = rect(width: w * unit, height: h * unit, radius: radius * unit, ..paints.at(paint))
      place(top + left, dx: x * unit, dy: y * unit, shape)
    }
    for (points, paint) in sheet.lines {
      let (first, ..rest) = points.map(((x, y)) => (x * unit, y * unit))
      place(top + left, curve(curve.move(first), ..rest.map(curve.line), ..paints.at(paint)))
    }
    for (x, y, words, pen, turned) in sheet.labels {
      let (side, half, write) = pens.at(pen)
      let line = write(words)
      if turned { line = rotate(-90deg, origin: top + left, line) }
      place(top + side, dx: (x - half * sheet.width / 2) * unit, dy: y * unit, line)
    }
  })))
}
