"""Languages, `--words` and `--terms`."""

import gettext
import io
import re
import zipfile
from pathlib import Path

import geometry
import lxml.html
import phrases
import polib
import pptx
import pypdf
import pytest
from babel.messages.plurals import get_plural
from babel.numbers import format_decimal

import f1fig
from f1fig import Figure, InputError
from f1fig.content.words import Words, languages
from f1fig.content.words.catalogue import FOLDER
from f1fig.drawing.cards import CARDS

TEMPLATE = polib.pofile(FOLDER / "f1fig.pot")
TRANSLATED = languages()[1:]
SLOT = re.compile(r"\{\w+\}")
WORD = re.compile(r"[^\W\d_]{2,}")
EVERY_CARD = "+" + ",".join(CARDS)
SCREENING = f1fig.from_counts(tp=45, fp=20, fn=5, tn=130)


def forms(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def po(pairs=(), **headers):
    file = polib.POFile()
    file.metadata = {name.replace("_", "-"): value for name, value in headers.items()}
    file.extend(polib.POEntry(msgid=old, msgstr=new) for old, new in dict(pairs).items())
    return str(file)


def drawn(figure):
    return geometry.words(figure.to_svg())


def test_the_template_is_current():
    assert str(phrases.template()) == (FOLDER / "f1fig.pot").read_text(encoding="utf-8")


def test_the_promised_languages_are_there():
    assert {"es", "de", "fr", "zh"} <= set(TRANSLATED)


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_catalogue_has_every_phrase_form_and_slot(code):
    file = polib.pofile(FOLDER / f"{code}.po")
    assert file.metadata["Language"] == code
    assert [(e.msgid, e.msgid_plural) for e in file.translated_entries()] == [
        (e.msgid, e.msgid_plural) for e in TEMPLATE
    ]
    own, usual = Words(code).catalogues[0].plural, gettext.c2py(get_plural(code).plural_expr)
    plurals = len(set(map(own, range(200))))
    assert f"nplurals={plurals};" in file.metadata["Plural-Forms"]
    # The rule divides the counts as Unicode's does, whatever it calls each form.
    assert len({(own(n), usual(n)) for n in range(200)}) == plurals
    assert len(set(map(usual, range(200)))) == plurals
    for entry in file:
        assert len(forms(entry)) == (plurals if entry.msgid_plural else 1)
        for form in forms(entry):
            assert set(SLOT.findall(form)) == set(SLOT.findall(entry.msgid)), entry.msgid
    # A built-in language obeys the rules for a user's file.
    assert Words(None, str(file)).language == code


def matrix(size, seed=0, **options):
    """Its classes are numbers, so that every word on its figure is f1fig's."""
    cells = [
        [9 + seed if a == p else (a * p + a + seed) % 3 for p in range(size)] for a in range(size)
    ]
    return f1fig.from_matrix(cells, rows="actual", **options)


def cases():
    """Every view and card, and each option that has words of its own."""
    pair = [
        f1fig.from_counts(tp=2, fp=1, fn=1, tn=1, name="A"),
        f1fig.from_counts(tp=1, fp=0, fn=2),
    ]
    gaps = f1fig.from_labels([0, 1, 2, 0, 1, 5], [0, 0, 3, 0, 0, 1], labels=range(7))
    trimmed = f1fig.from_labels(
        [0, 1, 2, 3, None], [0, 2, 2, 1, 1], ignore="3", exclude="0", drop_missing=True
    )
    scored = f1fig.from_labels([0, 1, 1], [0.1, 0.4, 0.9], threshold=0.5)
    models = [matrix(4, seed) for seed in range(3)]
    rivals = [f1fig.from_labels([0, 1, 2, 3] * 2, [0, 1, 2, n, 0, n, n, 1]) for n in range(3)]
    return {
        "pair": (pair, {"panels": EVERY_CARD}),
        "pair-lesson": (pair, {"steps": True, "terms": "medical", "transpose": True}),
        "pair-worksheet": (pair, {"blank": True, "panels": EVERY_CARD}),
        "many-grids": ([f1fig.from_counts(tp=n, fp=1, fn=2, tn=3) for n in range(9)], {}),
        "nothing": (f1fig.from_counts(tp=0, fp=0, fn=0, tn=4), {"panels": EVERY_CARD}),
        "medical": (SCREENING, {"terms": "medical", "beta": 2, "cells": "share"}),
        "threshold": (scored, {"panels": "scores"}),
        "one-against-the-rest": (matrix(3, positive=1), {}),
        "gaps": (gaps, {"panels": EVERY_CARD, "macro": "f1-of-means"}),
        "trimmed": (trimmed, {"normalize": "predicted", "transpose": True}),
        "class-lesson": (matrix(3), {"steps": True, "panels": EVERY_CARD}),
        "class-worksheet": (matrix(3), {"blank": True, "panels": EVERY_CARD}),
        "multilabel": (f1fig.from_labels([{1, 2}, {2}], [{1}, {2, 3}]), {"panels": EVERY_CARD}),
        "lowest": (matrix(12), {"top": 4, "numbers": "percent"}),
        "slide": (matrix(10), {"size": "slide"}),
        "summary": (matrix(40), {}),
        "comparison": (models, {}),
        "rivals": (rivals, {"undefined": "skip"}),
        "rivals-lowest": (rivals, {"top": 2}),
        "many-rivals": (rivals * 4, {}),
        "ties": ([pair[1]] * 5, {"steps": True, "not_claim": ()}),
        "transposed-lesson": (gaps, {"steps": True, "transpose": True, "macro": "f1-of-means"}),
        "perfect-summary": (f1fig.from_labels(range(40), range(40), name="1"), {}),
        "comparison-lesson": (models[:2], {"steps": True}),
        "comparison-slide": ([matrix(10, seed) for seed in range(3)], {"size": "slide"}),
        "comparison-summary": ([matrix(40, seed) for seed in range(2)], {}),
    }


CASES = cases()


def everything_said(figure):
    """All that a reader sees or hears. The HTML holds each SVG, its steps and the controls."""
    root = lxml.html.fromstring(figure.to_html())
    said = root.xpath(
        "//text()[not(ancestor::style or ancestor::script)] | //@aria-label | //@data-words"
        " | //@aria-roledescription | //@alt | //@title"
    )
    steps = figure.steps if figure.options.steps else ()
    said += [text for step in steps for text in (step.heading, step.caption, step.description)]
    return SLOT.sub("", " ".join([*said, figure.alt_text]))


@pytest.fixture(scope="module")
def pseudo(tmp_path_factory):
    """A language in which every letter of every phrase is Cyrillic."""

    def marked(text):
        return re.sub(r"(\{\w+\})|[A-Za-z]", lambda found: found[1] or "г", text)

    file = polib.POFile()
    for entry in TEMPLATE:
        own = polib.POEntry(msgid=entry.msgid, msgid_plural=entry.msgid_plural)
        if entry.msgid_plural:
            own.msgstr_plural = {0: marked(entry.msgid), 1: marked(entry.msgid_plural)}
        else:
            own.msgstr = marked(entry.msgid)
        file.append(own)
    path = tmp_path_factory.mktemp("words") / "pseudo.po"
    file.save(path)
    return path


@pytest.mark.parametrize("case", CASES)
def test_no_word_bypasses_the_catalogue(case, pseudo):
    results, options = CASES[case]
    said = everything_said(Figure(results, words=pseudo, **options))
    assert "ггг" in said
    assert set(re.findall("[A-Za-z]{2,}", said)) == set()


SPELT_AS_IN_ENGLISH = {
    "es": "beta delta diagonal error macro micro no pred total",
    "de": "also an beta delta fairness in matrix negative negatives plus positive positives rest "
    "test was",
    "fr": "calibration classes confusion confusions delta figure future macro micro multi on "
    "performance plus positive positives score sources test total",
    "zh": "delta",
}


@pytest.mark.parametrize("code", TRANSLATED)
def test_no_english_is_left_in_a_catalogue(code):
    def vocabulary(texts):
        return {word.lower() for text in texts for word in WORD.findall(SLOT.sub(" ", text))}

    english = vocabulary(entry.msgid + " " + entry.msgid_plural for entry in TEMPLATE)
    own = vocabulary(form for entry in polib.pofile(FOLDER / f"{code}.po") for form in forms(entry))
    everywhere = "tp", "fp", "fn", "tn", "wilson"
    assert own & english <= {*everywhere, *SPELT_AS_IN_ENGLISH.get(code, "").split()}


@pytest.mark.parametrize("code", TRANSLATED)
@pytest.mark.parametrize("case", ["pair", "medical", "gaps", "slide", "summary", "comparison"])
def test_translated_text_is_not_clipped_or_overlapped(case, code):
    results, options = CASES[case]
    assert geometry.faults(Figure(results, lang=code, **options).to_svg()) == []


@pytest.mark.parametrize("code", languages())
def test_numbers_follow_the_language(code):
    figure = Figure(f1fig.from_counts(tp=12345, fp=4115, fn=4115), lang=code)
    assert f"={format_decimal(12345, locale=code)}" in drawn(figure)
    assert f"= {format_decimal(0.75, locale=code)}" in drawn(figure)
    space = "" if code in ("en", "zh") else "\xa0"
    assert f"75{space}%" in drawn(figure.with_options(numbers="percent"))


def test_no_decimal_point_is_left_where_the_mark_is_a_comma():
    for case in ("medical", "threshold", "gaps", "summary", "comparison"):
        results, options = CASES[case]
        figure = Figure(results, lang="fr", **options | {"beta": 0.5})
        assert re.findall(r"\S*\d\.\d\S*", everything_said(figure)) == []


def test_french_and_chinese_punctuation(pair):
    french, chinese = (Figure(pair, lang=code).alt_text for code in ("fr", "zh"))
    assert "\xa0:" in french and not re.search("[^\xa0][:;?]", french)
    assert chinese.endswith("。") and not re.search(r"。 |\.(?!\d)|[,;:]", chinese)


@pytest.mark.parametrize(
    ("code", "office"), [("es", "es-ES"), ("de", "de-DE"), ("fr", "fr-FR"), ("zh", "zh-CN")]
)
def test_each_format_declares_its_language(code, office, request):
    if code == "zh":
        request.getfixturevalue("noto")
    figure = Figure(SCREENING, lang=code)
    assert geometry.root_of(figure.to_svg()).get("lang") == code
    assert set(lxml.html.fromstring(figure.to_html()).xpath("//@lang")) == {code}
    assert pypdf.PdfReader(io.BytesIO(figure.to_pdf())).root_object["/Lang"] == code
    slide = zipfile.ZipFile(io.BytesIO(figure.to_pptx())).read("ppt/slides/slide1.xml").decode()
    assert set(re.findall(r' lang="(.*?)"', slide)) == {office}


def test_an_unknown_language_is_refused():
    with pytest.raises(InputError, match=r"no words for 'pt'.*--words"):
        Figure(SCREENING, lang="pt")


def test_words_replace_a_phrase_and_leave_the_rest(here):
    text = drawn(Figure(SCREENING, lang="de", words=here("own.po", po({"recall": "Ausbeute"}))))
    assert "Ausbeute" in text and "Präzision" in text and "Trefferquote" not in text


def test_words_add_a_language_with_its_own_plurals(here):
    rule = "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);"
    alarms = 'msgid "{n} false alarm"\nmsgid_plural "{n} false alarms"\n' + "".join(
        f'msgstr[{at}] "{{n}} alarm{end}"\n' for at, end in enumerate(("", "y", "ów"))
    )
    here("pl.po", po({"12,345.6": "12345,6"}, Language="pl", Plural_Forms=rule) + "\n" + alarms)
    for count, said in ((1, "1 alarm."), (22, "22 alarmy."), (12345, "12345 alarmów.")):
        svg = Figure(f1fig.from_counts(tp=1, fp=count, fn=1), words="pl.po").to_svg()
        assert said in geometry.words(svg) and "1/2 = 0,5" in geometry.words(svg)
        assert geometry.root_of(svg).get("lang") == "pl"


@pytest.mark.parametrize("text", ["</script><b>&amp;", '#panic("x") $a$ \\n', "{a} }", "}"])
def test_words_stay_text_in_every_format(text, here):
    written = text.replace("{", "{{").replace("}", "}}")
    here("own.po", po(dict.fromkeys(("{f} from counts", "Next", "method"), written)))
    figure = Figure(SCREENING, words="own.po")
    assert text in geometry.texts(figure.to_svg())
    page = lxml.html.fromstring(figure.to_html())
    assert page.get_element_by_id("next").text == text == page.findtext(".//h1")
    assert text in pypdf.PdfReader(io.BytesIO(figure.to_pdf())).pages[0].extract_text()
    slide = pptx.Presentation(io.BytesIO(figure.to_pptx())).slides[0]
    assert text in slide.element.xpath(".//a:t/text()")


def test_an_svg_keeps_the_words_and_not_their_path(here, run):
    here("private/own.po", po({"recall": "hit rate 100%"}))
    run("draw", "--counts", "tp=2,fp=1,fn=1,tn=1", "--words", "private/own.po", "-o", "first.svg")
    Path("private/own.po").unlink()
    run("draw", "first.svg", "-o", "again.svg")
    first, again = (Path(name).read_text(encoding="utf-8") for name in ("first.svg", "again.svg"))
    assert again == first and "hit rate 100%" in geometry.words(again)
    assert "own.po" not in first and "private" not in first


def test_a_manifest_finds_words_from_its_own_folder_and_sees_them_change(here):
    figure = '[[figure]]\ncounts = ["tp=2,fp=1,fn=1"]\nwords = "own.po"\noutput = "a.svg"\n'
    manifest = here("site/f1fig.toml", figure)
    for word in ("yield", "coverage"):
        here("site/own.po", po({"recall": word}))
        assert f1fig.build(manifest).ok
        assert word in geometry.words(Path("site/a.svg").read_text(encoding="utf-8"))


BAD_FILES = [
    (po({"recal": "x"}), "there is no phrase 'recal'. Did you mean"),
    (po({"Next": "{name}"}), "'Next'.*no slot {name}"),
    (po({"class {label}": "{label.upper}"}), "a slot is a plain name"),
    (po({"class {label}": "{label:>999}"}), "a slot is a plain name"),
    (po({"Next": "{"}), "a brace is not closed"),
    (po(X_F1fig_Version="2"), "version '2' needs a newer f1fig"),
    ("recall = 'x'", r"not a valid PO file \(line 1\)"),
    (po(Language='"><b>'), "Language header"),
    (po(Plural_Forms="nplurals=2; plural=open(n);"), "Plural-Forms header"),
    (po(Plural_Forms="nplurals=2;"), "Plural-Forms header"),
    (po({"{number}%": "percent"}), "needs {number} once"),
    (po({"{number}%": "{number} {{%}}"}), "needs {number} once"),
    (po({"12,345.6": "1.234,5"}), "must keep its digits"),
    (po({"12,345.6": "12,345,6"}), "two different marks"),
    (po({"recall": "{Recall}"}), "'recall'.*no slot {Recall}"),
    (po({"PPV": "{TP} share"}), "'PPV'.*no slot {TP}"),
]


@pytest.mark.parametrize(("text", "message"), BAD_FILES, ids=[bad[1] for bad in BAD_FILES])
def test_a_bad_file_is_refused_at_once(text, message, here):
    with pytest.raises(InputError, match=f"^--words.*{message}"):
        Figure(SCREENING, words=here("bad.po", text))


@pytest.mark.parametrize("rule", ["1/(n-20)", "19-n"])
def test_a_plural_rule_that_fails_at_one_count_is_one_line(rule, here, run):
    alarms = 'msgid "{n} false alarm"\nmsgid_plural "{n} false alarms"\nmsgstr[0] "{n}"\n'
    here("bad.po", po(Plural_Forms=f"nplurals=1; plural={rule};") + "\n" + alarms)
    done = run("draw", "--counts", "tp=1,fp=20,fn=1", "--words", "bad.po", "-o", "a.svg", status=2)
    assert "gives no form for 20" in done.err and done.err.count("\n") == 1
    assert not Path("a.svg").exists()


def find(svg, start):
    return next(box for box in geometry.placed(svg) if box.text.startswith(start))


@pytest.mark.parametrize("transpose", [False, True])
def test_medical_rates_stand_by_the_cells_they_come_from(transpose):
    figure = Figure(SCREENING, terms="medical", transpose=transpose)
    svg = figure.to_svg()
    cells = {name: find(svg, name) for name in ("TP=45", "TN=130")}
    for name, fraction, cell, is_of_actual in (
        ("sensitivity", "45/50", "TP=45", True),
        ("specificity", "130/150", "TN=130", True),
        ("PPV", "45/65", "TP=45", False),
        ("NPV", "130/135", "TN=130", False),
    ):
        assert f"{name} = {fraction}" in figure.alt_text
        for box in (find(svg, name), find(svg, fraction)):
            if is_of_actual != transpose:
                assert box.left > cells["TN=130"].right
                distances = {key: abs(box.top - each.top) for key, each in cells.items()}
            else:
                assert box.top > cells["TN=130"].bottom
                distances = {key: abs(box.left - each.left) for key, each in cells.items()}
            assert min(distances, key=distances.get) == cell, box.text
    assert not re.search("precision|recall", everything_said(figure), re.IGNORECASE)


def test_medical_rates_that_need_tn_are_not_made_up():
    figure = Figure(f1fig.from_counts(tp=45, fp=20, fn=5), terms="medical")
    assert set(re.findall(r"\d+/\d+", drawn(figure))) == {
        "45/50",
        "9/10",
        "45/65",
        "9/13",
        "90/115",
    }
    for rate in ("specificity", "NPV"):
        assert f"{rate} is undefined (TN not counted)" in figure.alt_text


@pytest.mark.parametrize("code", ["zh-TW", "zh-Hant", "zh-hant-HK"])
def test_simplified_chinese_is_not_declared_to_be_traditional(pair, code):
    with pytest.raises(InputError, match="there are no words for"):
        Figure(pair, lang=code)
    assert 'lang="zh-SG"' in Figure(pair, lang="zh-SG").to_svg()
