"""From the people who were found to tables that an opening accepts."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count
from typing import Final

from domain.lookalikes import lookalike_keys
from domain.messages import say, sentences
from domain.refusals import Refusal
from domain.room.commands import Newcomer
from domain.room.decide.seats import MAX_PLAYERS
from domain.roster import model as m
from domain.roster import wording as w
from domain.roster.model import Choices, Doubt, Entry, Reading, Roster, Table, unreadable
from domain.roster.names import COMMA, HOW_MANY, ODD_NAME, without_contacts
from domain.roster.repeats import settle_repeats
from domain.roster.sheets import require_choices_apply
from domain.text import (
    MAX_NAME,
    MAX_REF,
    MAX_TEXT,
    clean_group,
    clean_name,
    clean_ref,
    clean_text,
    name_key,
)

# What a character becomes when a file is saved in an encoding that lacks it, or read in another.
_GARBLED: Final = re.compile(r"[?\ufffd\xa1-\xb6\xb8-\xbf‚ƒ„†‡ˆ‰]")
_IS_GARBLED: Final = say("Some characters look wrong. Correct them, or choose another encoding.")
_IS_JUST_A_NAME: Final = say("Is this just a name? If not, correct it or untick it.")
# Other long numbers are often real ids, so only Chinese, Philippine and international ones count.
_MOBILE_OR_EMAIL: Final = re.compile(r"@|^(?:1[3-9]|09)(?:[ -]?\d){9}$|^\+\d")
_ID_IS_CONTACT: Final = say(
    "This id looks like a phone number or an email address, which every guest could read. Go on "
    "without it?"
)


def seat(readings: list[Reading], choices: Choices, charset: str | None = None) -> Roster:
    require_choices_apply(readings, choices)
    entries = [entry for reading in readings for entry in reading.entries]
    surnames_first = sum(bool(re.match("[^ ,]+, ", entry.name)) for entry in entries)
    has_cells = any(reading.heading_row or reading.sheet.name for reading in readings)
    for entry in entries:
        _clean(entry, is_last_first=surnames_first > (0 if has_cells else 1))
    settle_repeats(readings)
    if not (people := [entry for entry in entries if not entry.left_out]):
        raise _nobody(readings, entries)
    m.require_few(len(people), people[: m.MAX_PEOPLE + 1][-1].place, m.MAX_PEOPLE)
    # The detector has little to go on in two names with no headings.
    is_guessed = charset and not choices.charset and not charset.startswith("utf")
    if is_guessed and len(entries) <= 2 and not people[0].name.isascii():
        question = say("Does this name look right? If not, choose another encoding.")
        readings[0].doubts.append(Doubt("charset", people[0].place, people[0].name, question))
    _give_namesakes_refs(people)
    tables = _given_tables(entries)
    unseated = [_newcomer(person) for person in people if not person.table]
    if unseated and choices.table_size:
        taken = {w.table_number(table.title or "") for table in tables}
        titles = (str(number) for number in count(1) if number not in taken)
        tables += [Table(next(titles), players) for players in _deal(unseated, choices.table_size)]
    elif unseated:
        tables.append(Table(None, unseated))
    if len(tables) > m.MAX_TABLES:
        cause = say("That makes {count} tables, and a banquet can have up to {limit}.")
        raise unreadable(cause.of(count=len(tables), limit=m.MAX_TABLES), readings=readings)
    return Roster(tables, readings, charset)


def _nobody(readings: Sequence[Reading], entries: Sequence[Entry]) -> Refusal:
    for reading in readings:
        roles = {column.role for column in reading.columns.values()}
        if reading.used and len(reading.columns) > 1 and not roles & {"name", "given_name"}:
            cause = say(
                "There are several columns, and no heading says which holds the names. "
                "Put headings on top, such as Name, Department and Table."
            )
            return unreadable(cause, reading.sheet.rows[0].place, readings)
    cause = say("No names were found. Put one on each line, or under the heading Name.")
    if not entries:
        return unreadable(cause)
    first = next((x for x in entries if x.left_out not in (w.TITLE, w.HEADINGS)), entries[-1])
    left_out = say("{text!r} was left out: {why}.", text=first.text[:40], why=first.left_out)
    return unreadable(sentences(left_out, cause), first.place, readings)


def _clean(entry: Entry, *, is_last_first: bool) -> None:
    """Make every field one that an opening accepts, as whoever is left out may be put back."""
    name, group = without_contacts(entry.name), entry.group
    if len(group) > MAX_NAME or group.count("/") > 1 or "；" in group:
        # WeCom gives the whole path of each of a person's departments.
        group = re.split("[;；]", group)[0].rpartition("/")[2]
    entry.name = _valid(clean_name, name[:MAX_NAME])
    entry.group = _valid(clean_group, without_contacts(group)[:MAX_NAME])
    ref = unicodedata.normalize("NFKC", entry.ref[:MAX_REF])
    is_contact = _MOBILE_OR_EMAIL.search(ref)
    entry.ref = "" if is_contact else _valid(clean_ref, ref)
    entry.table = _valid(partial(clean_text, what=w.TITLE), entry.table[:MAX_TEXT])
    if entry.left_out:
        return
    if not entry.name:
        entry.left_out = w.NO_NAME
    elif len(name) > MAX_NAME:
        question = say("A name can have {limit} characters. Is this short form right?")
        entry.question = question.of(limit=MAX_NAME)
    elif _GARBLED.search(name):
        entry.question = _IS_GARBLED
    elif len(COMMA.findall(name)) > is_last_first:
        entry.question = entry.question or HOW_MANY
    elif ODD_NAME.search(name):
        entry.question = entry.question or _IS_JUST_A_NAME
    elif is_contact:
        entry.question = entry.question or _ID_IS_CONTACT


def _valid(clean: Callable[[str], str | None], text: str) -> str:
    try:
        return clean(text) or ""
    except ValueError:
        return ""


def _give_namesakes_refs(people: Sequence[Entry]) -> None:
    """Namesakes at different tables get refs too, as either may be moved to the other's."""
    keys = [lookalike_keys(person.name) for person in people]
    uses = Counter(key for each in keys for key in each)
    taken = {person.ref for person in people}
    serials: Counter[int] = Counter()
    for person, own_keys in zip(people, keys, strict=True):
        ref, line = person.ref, person.place.line
        if not ref and any(uses[key] > 1 for key in own_keys):
            while not ref or ref in taken:
                serials[line] += 1
                ref = f"line-{line}" if serials[line] == 1 else f"line-{line}-{serials[line]}"
        person.ref = ref


def _given_tables(entries: Sequence[Entry]) -> list[Table]:
    """`1`, `01` and `第一桌` are one table. Named tables come first, and then numbered ones."""
    tables: dict[int | str, Table] = {}
    for entry in (each for each in entries if each.table):
        number = w.table_number(entry.table)
        key = name_key(entry.table) if number is None else number
        table = tables.setdefault(key, Table(entry.table, []))
        entry.table = table.title or ""
        if not entry.left_out:
            table.players.append(_newcomer(entry))
        if len(table.players) > MAX_PLAYERS:
            cause = say(
                "The table {title!r} has more than {limit} people, which is the most for one."
            )
            raise unreadable(cause.of(title=table.title, limit=MAX_PLAYERS), entry.place)
    in_order = sorted(tables, key=lambda key: key if isinstance(key, int) else -1)
    return [tables[key] for key in in_order if tables[key].players]


def _deal(players: list[Newcomer], table_size: int) -> Iterator[list[Newcomer]]:
    """Keep the roster's order, so that colleagues stay together."""
    tables = -(-len(players) // table_size)
    size, larger = divmod(len(players), tables)
    for index in range(tables):
        start = index * size + min(index, larger)
        yield players[start : start + size + (index < larger)]


def _newcomer(person: Entry) -> Newcomer:
    return Newcomer(person.name, person.ref or None, person.group or None)
