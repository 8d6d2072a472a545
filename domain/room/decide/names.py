"""Telling players apart: by name, or by `ref` where two have the same name."""

from collections.abc import Callable, Sequence

from domain.messages import say
from domain.refusals import Refusal
from domain.room.state import Player
from domain.text import stable_name_key


def require_free_details(
    others: Sequence[Player], name: str, ref: str | None, *, opening: bool = False
) -> None:
    """This is the check that the auditor repeats. `screening.py` is stricter about names."""
    for other in others if ref else ():
        if other.ref == ref:
            pointer = f"/players/{len(others)}/ref" if opening else None
            detail = say("{name} already has the ref {ref}.", name=other.name, ref=ref)
            raise Refusal("ref_taken", detail, pointer=pointer, player=other.id)
    key = stable_name_key(name)
    require_no_namesake(others, ref, lambda other: stable_name_key(other) == key, opening=opening)


def require_no_namesake(
    others: Sequence[Player], ref: str | None, is_same_name: Callable[[str], bool], *, opening: bool
) -> None:
    for other in others:
        if other.status == "left" or (ref and other.ref) or not is_same_name(other.name):
            continue
        if opening:
            raise Refusal(
                "name_taken",
                say(
                    "{name} is on the list twice. Give each player a name of their own.",
                    name=other.name,
                ),
                pointer=f"/players/{len(others)}",
                player=other.id,
            )
        raise Refusal(
            "name_taken",
            say(
                "There is already a {name} at this table. Take that seat, or choose another name.",
                name=other.name,
            ),
            player=other.id,
        )
