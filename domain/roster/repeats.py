"""People who may be listed twice: on two sheets, in two answers to a form, or under one id."""

from collections.abc import Sequence
from typing import Final

from domain.messages import say
from domain.roster.model import Doubt, Entry, Reading
from domain.roster.wording import NOT_ATTENDING
from domain.text import name_key

_BOTH_SHEETS: Final = say("Some of this sheet's people are on another too. Are both sheets meant?")
_NAMESAKES: Final = say("This name is listed twice. Are they different people?")
_SHARED_REF: Final = say("Their id is also on {place}. Go on without it?")


def settle_repeats(readings: Sequence[Reading]) -> None:
    by_ref: dict[str, Entry] = {}
    by_name: dict[str, Entry] = {}
    for reading in readings:
        entries = [x for x in reading.entries if x.name and x.left_out in (None, NOT_ATTENDING)]
        known = sum(name_key(entry.name) in by_name for entry in entries)
        # Such as a seating plan beside the staff list. A few names in common may be namesakes.
        earlier = dict(by_name) if 2 * known > min(len(entries), len(by_name)) else {}
        if earlier and reading.used and known < max(len(entries), len(by_name)):
            place = entries[0].place
            reading.doubts.append(Doubt("sheet", place, place.sheet or "", _BOTH_SHEETS))
        for entry in entries:
            key, holder = name_key(entry.name), by_ref.get(entry.ref)
            if holder and name_key(holder.name) != key:
                entry.question = (
                    None if entry.left_out else _SHARED_REF.of(place=holder.place.message)
                )
                entry.ref, holder = "", None
            namesake = by_name.get(key)
            if namesake and any(a and b and a != b for a, b in _details(entry, namesake)):
                namesake = None
            if first := holder or (namesake and earlier.pop(key, None)):
                _merge(first, entry)
                continue
            if namesake and not (entry.left_out and namesake.left_out):
                (namesake if entry.left_out else entry).question = _NAMESAKES
            by_name[key] = entry
            if entry.ref:
                by_ref[entry.ref] = entry


def _details(one: Entry, other: Entry) -> list[tuple[str, str]]:
    return [(one.ref, other.ref), (one.group, other.group)]


def _merge(first: Entry, later: Entry) -> None:
    """In one sheet the later answer counts. The later row adds any details that the first lacks."""
    if first.left_out != later.left_out:
        is_same_sheet = first.place.sheet == later.place.sheet
        first.left_out = later.left_out if is_same_sheet else NOT_ATTENDING
        first.question = say("They are listed as coming, and as not coming. Are they?")
    elif first.table and later.table and first.table != later.table:
        first.question = say("They are also at {table!r}. Is this table right?", table=later.table)
    for detail in ("ref", "group", "table"):
        setattr(first, detail, getattr(first, detail) or getattr(later, detail))
    later.left_out = say("the same person as on {place}", place=first.place.message)
    later.ref, later.question = "", None
