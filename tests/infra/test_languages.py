"""The catalogues keep up with the source, and a reader gets the language that they ask for."""

import shutil
from functools import cache
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from domain.messages import listed, say, sentences
from infra.languages import LOCALES, TAGS, load, negotiate
from scripts import messages

every_catalogue = pytest.mark.parametrize("tag", [tag for tag in TAGS if tag != "en"])


@cache
def catalogue(tag):
    with (LOCALES / f"{tag.replace('-', '_')}.po").open("rb") as source:
        return read_po(source, abort_invalid=True)


def entries(catalogue):
    return [entry for entry in catalogue if entry.id]


def forms(text):
    """A counted message has several forms, and any other has one."""
    return [text] if isinstance(text, str) else list(text)


def placeholders(template):
    """Each with its format and conversion, such as the `!r` of `{name!r}`."""
    return {tuple(field) for _, *field in Formatter().parse(template) if field[0] is not None}


@pytest.fixture(scope="module")
def in_the_source():
    return {entry.id for entry in entries(messages.extract())}


@every_catalogue
def test_a_catalogue_has_the_sources_messages_and_no_others(tag, in_the_source):
    ids = {entry.id for entry in entries(catalogue(tag))}

    assert in_the_source
    assert ids == in_the_source, "run `make messages`"
    assert not catalogue(tag).obsolete


@every_catalogue
def test_every_message_is_translated(tag):
    unfinished = [x.id for x in entries(catalogue(tag)) if x.fuzzy or not all(forms(x.string))]

    assert unfinished == []


@every_catalogue
def test_a_translation_has_the_placeholders_of_its_source(tag):
    for entry in entries(catalogue(tag)):
        # Of a counted message's forms, only the last must show the count: "a throw" needn't.
        wanted = placeholders(forms(entry.id)[-1])
        *others, last = map(placeholders, forms(entry.string))

        assert last == wanted, entry.id
        assert all(wanted - {("count", "", None)} <= found <= wanted for found in others), entry.id


def test_updating_the_catalogues_changes_nothing(tmp_path, monkeypatch):
    shutil.copytree(LOCALES, tmp_path, dirs_exist_ok=True)
    monkeypatch.setattr(messages, "LOCALES", tmp_path)

    messages.main()

    for file in LOCALES.glob("*.po"):
        assert (tmp_path / file.name).read_text("utf-8") == file.read_text("utf-8")


def test_a_new_catalogue_has_every_message_and_no_stand_ins(tmp_path, monkeypatch, in_the_source):
    monkeypatch.setattr(messages, "LOCALES", tmp_path)

    messages.main("pt-BR")

    file = tmp_path / "pt_BR.po"
    with file.open("rb") as source:
        assert {entry.id for entry in entries(read_po(source))} == in_the_source
    for stand_in in ("FULL NAME", "EMAIL@ADDRESS", "LL@li.org", "YEAR-MO-DA", "VERSION"):
        assert stand_in not in file.read_text("utf-8")


@pytest.mark.parametrize(
    ("asked", "tag"),
    [
        ("zh-Hans", "zh-Hans"),
        ("zh-CN", "zh-Hans"),
        ("zh-SG", "zh-Hans"),
        ("zh", "zh-Hans"),
        ("zh-Hans-HK", "zh-Hans"),
        ("zh-Hant", "zh-Hant"),
        ("zh-TW", "zh-Hant"),
        ("zh-HK", "zh-Hant"),
        ("zh-Hant-HK", "zh-Hant"),
        ("zh-Hant-CN", "zh-Hant"),
        ("ZH-tw", "zh-Hant"),
        ("zh_TW", "zh-Hant"),
        ("en-GB", "en"),
        ("fr", "en"),
        ("*", "en"),
        ("", "en"),
        ("-", "en"),
        (";;,=,q", "en"),
        ("中文", "en"),
        pytest.param("x" * 10_000, "en", id="very long"),
    ],
)
def test_a_tag_means_the_same_as_lang_and_in_the_header(asked, tag):
    assert negotiate(asked).tag == tag
    assert negotiate(None, asked).tag == tag


@pytest.mark.parametrize(
    ("header", "tag"),
    [
        (None, "en"),
        ("zh-CN,zh;q=0.9,en;q=0.8", "zh-Hans"),
        ("en-GB,en;q=0.9,zh-CN;q=0.8", "en"),
        ("en;q=0.5, zh-TW;q=0.8", "zh-Hant"),
        ("zh-CN;q=0.9, zh-HK", "zh-Hant"),
        ("zh-TW, zh-CN", "zh-Hant"),
        ("fr, zh-SG ; q=0.1", "zh-Hans"),
        ("*, zh-TW;q=0.5", "zh-Hant"),
        ("zh-CN;q=0", "en"),
        ("zh-TW;Q=0.9", "zh-Hant"),
        ("yue-HK", "zh-Hant"),
        ("yue-Hans", "zh-Hans"),
        ("nan-TW", "zh-Hant"),
        ("zh-CN;q=high, zh-TW;q=0.2", "zh-Hant"),
    ],
)
def test_the_most_wanted_language_that_we_speak_is_chosen(header, tag):
    assert negotiate(None, header).tag == tag


def test_lang_beats_the_header_unless_we_dont_speak_it():
    assert negotiate("en", "zh-CN").tag == "en"
    assert negotiate("zh-TW", "zh-CN").tag == "zh-Hant"
    assert negotiate("fr", "zh-CN").tag == "zh-Hans"


@pytest.mark.parametrize("tag", TAGS)
def test_a_name_that_looks_like_a_template_stays_text(tag):
    name = "{0} %s {name} {first} {"
    turn = say("It is {name}'s turn.", name=name)
    nested = say("That turn has passed. {whose_turn}", whose_turn=turn)

    assert name in load(tag)(turn)
    assert load(tag)(sentences(nested, turn, listed([name] * 3))).count(name) == 5


def test_chinese_is_joined_with_its_own_punctuation():
    turn = say("It is {name}'s turn.", name="阿明")

    assert load("zh-Hans")(listed(["阿美", "阿明", "Lola"])) == "阿美、阿明和Lola"
    assert load("zh-Hant")(sentences(turn, turn)) == "現在輪到阿明。現在輪到阿明。"
