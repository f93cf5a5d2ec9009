"""Gather every phrase into f1fig.pot, and add any new one to each language, to be translated."""

from pathlib import Path

import polib
from babel.messages.extract import extract_from_dir

SOURCE = Path(__file__).parent.parent / "src" / "f1fig"
FOLDER = SOURCE / "content" / "words"
# The command has a `say` of its own, for messages, and those stay English.
FILES = [("cli/**", "ignore"), ("**.py", "python")]


def template():
    entries = {}
    found = extract_from_dir(
        SOURCE,
        FILES,
        keywords={"say": None, "many": (1, 2)},
        comment_tags=["Translators:"],
        strip_comment_tags=True,
    )
    for file, _, phrase, comments, _ in found:
        one, other = phrase[:2] if isinstance(phrase, tuple) else (phrase, "")
        forms = {"msgid_plural": other, "msgstr_plural": {0: "", 1: ""}} if other else {}
        entry = entries.setdefault(one, polib.POEntry(msgid=one, **forms))
        assert entry.msgid_plural == other, f"{one!r} is used both with and without a plural"
        entry.comment = entry.comment or " ".join(comments)
        entry.occurrences = sorted({*entry.occurrences, (Path(file).as_posix(), "")})
    file = polib.POFile(wrapwidth=0)
    file.metadata = {
        "Language": "",
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": "nplurals=2; plural=(n != 1);",
        "X-F1fig-Version": "1",
    }
    file.extend(entries.values())
    return file


if __name__ == "__main__":
    phrases = template()
    phrases.save(FOLDER / "f1fig.pot", newline="\n")
    for path in FOLDER.glob("*.po"):
        language = polib.pofile(path, wrapwidth=0)
        known = {entry.msgid: entry for entry in language}
        language[:] = [
            known.get(entry.msgid)
            or polib.POEntry(
                msgid=entry.msgid,
                msgid_plural=entry.msgid_plural,
                msgstr_plural=dict(entry.msgstr_plural),
            )
            for entry in phrases
        ]
        language.save(newline="\n")
        print(f"{path.name}: {len(language.untranslated_entries())} to translate")
