// Draws positioned primitives. Everything from the figure arrives as data, never as source.
#let data = json("sheets.json")
#let unit = data.unit * 1pt
#let paints = data.paints.map(((fill, stroke, radius, weight, dashed)) => (
  fill: if fill != none { rgb(fill) },
  stroke: if stroke != none {
    let dash = if dashed { data.dash.map(part => part * weight * unit) }
    (paint: rgb(stroke), thickness: weight * unit, dash: dash, join: "round")
  },
  // Typst's radius is that of an outline's outer edge.
  radius: (radius + if stroke != none and radius > 0 { weight / 2 } else { 0 }) * unit,
))
#let shapes = for (form, paint) in data.shapes {
  if type(form.first()) == array {
    let (first, ..rest) = form.map(((x, y)) => (x * unit, y * unit))
    (curve(curve.move(first), ..rest.map(curve.line), stroke: paints.at(paint).stroke),)
  } else {
    (rect(width: form.first() * unit, height: form.last() * unit, ..paints.at(paint)),)
  }
}
#let pens = data.pens.map(((size, bold, ink, halves, turned)) => {
  let write = text.with(size: size * unit, weight: if bold { 700 } else { 400 }, fill: rgb(ink))
  let turn(words) = rotate(-90deg, origin: top + left, write(words))
  ((left, center, right).at(halves), if turned { turn } else { write })
})

#set document(title: data.title, date: none)
#set page(margin: 0pt)
#set text(lang: data.pages.first().language, dir: ltr)
#set text(top-edge: "baseline", bottom-edge: "baseline", overhang: false)

#for sheet in data.pages {
  set text(font: (sheet.family, ..json("families.json")), lang: sheet.language)
  // Told no kind, a figure searches all that it holds for one.
  let described = figure.with(alt: sheet.alt, kind: image, supplement: none, numbering: none)
  page(width: sheet.width * unit, height: sheet.height * unit, fill: rgb(sheet.paper), described(block(width: 100%, height: 100%, {
    for (x, y, at) in sheet.shapes { place(dx: x * unit, dy: y * unit, shapes.at(at)) }
    for (x, y, words, pen) in sheet.labels {
      let (side, write) = pens.at(pen)
      place(side, dx: x * unit, dy: y * unit, write(words))
    }
  })))
}
