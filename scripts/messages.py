"""Bring the catalogues in infra/locales up to date with the source, or start one for a language.

python -m scripts.messages [LANGUAGE…]
"""

import io
import re
import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from infra.languages import LOCALES

_ROOT = Path(__file__).parents[1]
_KEYWORDS = {"say": None, "say_count": (1, 2), "joined": None}
# Babel fills these in with stand-ins such as EMAIL@ADDRESS. Git knows who changed what, and when.
_UNUSED_HEADERS = re.compile(
    rb'^"(Project-Id-Version|Report-Msgid-Bugs-To|POT-Creation-Date|PO-Revision-Date'
    rb"|Last-Translator|Language-Team|Generated-By): .*\n",
    re.MULTILINE,
)


def extract() -> Catalog:
    """Return every message in the source, untranslated."""
    template = Catalog()
    for package in ("api", "domain", "infra"):
        found = extract_from_dir(_ROOT / package, keywords=_KEYWORDS, comment_tags=["Translators:"])
        for file, _, message, comments, _ in found:
            template.add(message, locations=[(f"{package}/{file}", 0)], auto_comments=comments)
    return template


def main(*new_languages: str) -> None:
    template = extract()
    new_files = [LOCALES / f"{tag.replace('-', '_')}.po" for tag in new_languages]
    for file in {*LOCALES.glob("*.po"), *new_files}:
        if file.exists():
            with file.open("rb") as source:
                catalogue = read_po(source)
        else:
            catalogue = Catalog(file.stem, header_comment="", fuzzy=False)
        catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
        output = io.BytesIO()
        write_po(
            output,
            catalogue,
            width=100,
            sort_by_file=True,
            ignore_obsolete=True,
            include_lineno=False,
        )
        file.write_bytes(_UNUSED_HEADERS.sub(b"", output.getvalue()).strip() + b"\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
