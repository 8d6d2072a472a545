"""Why each problem happens, and what a client should do about it."""

from typing import Final

from msgspec import Struct

from api.http.json_body import MAX_DEPTH
from api.http.operation import LARGE_BODY, MAX_BODY
from api.http.problems import KINDS
from domain.log.holders import MAX_HELPERS
from domain.refusals import Code
from domain.room.decide.seats import MAX_PLAYERS
from domain.room.screening import MAX_GAMES
from domain.room.state import HOST_LOG_LIMIT, LOG_LIMIT


class Explanation(Struct, frozen=True):
    """What a problem means."""

    code: Code
    """The problem."""
    status: int
    """The HTTP status that it comes with."""
    title: str
    """Its title."""
    cause: str
    """Why it happens."""
    remedy: str
    """What a client should do."""


_CAUSES_AND_REMEDIES: Final[dict[Code, tuple[str, str]]] = {
    "malformed_request": (
        f"The body isn't JSON, is nested more than {MAX_DEPTH} deep or came too slowly, or a query "
        "parameter or header has a value that it can't take.",
        "Correct what `detail` names. Without a token, an `Idempotency-Key` should be a UUID.",
    ),
    "token_required": (
        "The command is for the host or one player, and no token came with it.",
        "Send `Authorization: Bearer` and the token from opening the room or claiming the seat.",
    ),
    "token_invalid": (
        "The token is mistyped, is another room's, or was revoked when its seat was left or "
        "released, its helper was removed or the host token was replaced. It is refused even "
        "where none is needed.",
        "Forget the token. A player can claim their seat again. Open a new room without one.",
    ),
    "opening_key_required": (
        "The operator lets only some people open a room or a banquet, or read a roster, and the "
        "request had no key, or a wrong one.",
        "Send the operator's key as `X-Opening-Key`. Joining and playing never need one.",
    ),
    "forbidden": (
        "The token is good, but this is for the host, another kind of helper, or another player.",
        "Ask the host, or the player in that seat.",
    ),
    "room_not_found": (
        "No room has this code. It is mistyped, or the room was deleted or has expired.",
        "Check the code with the host. Stop reconnecting: a room that has gone doesn't come back.",
    ),
    "banquet_not_found": (
        "No banquet has this code. It is mistyped or a room's, or the banquet was deleted or has "
        "expired.",
        "Check the code with the organiser. Stop reconnecting.",
    ),
    "table_not_found": (
        "The table in the path was never in this banquet, or has been removed.",
        "Take an `id` from the banquet's `tables`.",
    ),
    "player_not_found": (
        "The player in the path was never in this room, or has left.",
        "Take an `id` from the room's `players`. Someone who has left can join again.",
    ),
    "guest_not_found": (
        "The guest in the path is not in this banquet, or doesn't have the name that was given.",
        "Take an `id` from the banquet's `…/guests`.",
    ),
    "helper_not_found": (
        "The helper in the path was never in this room, or has been removed.",
        "Take an `id` from the room's `helpers`.",
    ),
    "key_not_found": (
        "No command with this `Idempotency-Key` and this token has been recorded. It never "
        "arrived, was refused, or changed nothing.",
        "Send the command again with the same key if it is still wanted. Otherwise forget it.",
    ),
    "not_found": (
        "No route has this path.",
        "Check it against `/docs`. The API's paths begin with `/v1`.",
    ),
    "method_not_allowed": (
        "The path exists, but not with this method.",
        "Use one that the `Allow` header lists. In place of PATCH you can send a POST with "
        "`X-HTTP-Method-Override: PATCH`.",
    ),
    "wrong_status": (
        "The command belongs to another stage of the game, such as a roll in the lobby or a change "
        "of rules during play.",
        "Look at the room's `status`. The host moves it on by starting, ending or resuming the "
        "game, or by opening a rematch.",
    ),
    "in_a_banquet": (
        "The room belongs to a banquet, so it can't have other rules, a rematch or a host token "
        "of its own, or be deleted by itself.",
        "Use the banquet's routes. The room's `banquet` has its code.",
    ),
    "wrong_dice_mode": (
        "Dice were typed in or voided in an `online` room, or left out in a `real` one.",
        "Go by the room's `dice_mode`. The host can change it at any time; `either` takes both.",
    ),
    "no_players": (
        "Nobody is active, so nobody can have the turn.",
        "Add a player, or bring back one who is `away`.",
    ),
    "stale_turn": (
        "The `turn`, `throws` or `throw_seq` is out of date. Usually another phone tapped first.",
        "Show the room as it is now. Don't send the command again with a newer id unless the user "
        "asks: it would be someone else's throw.",
    ),
    "not_your_turn": (
        "The turn isn't with the `player` named, or with the seat whose token was sent. Under "
        "free turns, that player is away or has left.",
        "Wait until the room's `turn.player` is that player or, under free turns, bring them back.",
    ),
    "no_throws_left": (
        "Under free turns, the player has used this round's throws, or joined too late for a last "
        "round.",
        "Wait until their `throws_left` is above 0. The room's `round_ends_at` says when a timed "
        "round ends.",
    ),
    "name_taken": (
        "Someone at the table has this name, or one that looks the same.",
        "Ask for another name, or offer to claim that seat: the problem's `player` is its id.",
    ),
    "ref_taken": (
        "Another player in the room has this `ref`, even if they have left.",
        "The problem's `player` is their id. If they have left, bring them back.",
    ),
    "guest_listed": (
        "Someone of this name is at another of the banquet's tables, or was removed.",
        "Find them in the banquet's `…/guests`, and move them. For someone else, send `namesake`.",
    ),
    "uncertain_match": (
        "Someone on the new list could be more than one guest, or could be a guest or a newcomer.",
        "`detail` names them. Give them a `ref` or their table, or change that guest first.",
    ),
    "not_owed": (
        "Another desk has handed these prizes out, or a correction has changed them.",
        "Read the guest again, and hand out nothing until a collection succeeds.",
    ),
    "seat_claimed": (
        "This seat's token has already been issued.",
        "If that phone is lost, the host can release the seat. It can then be claimed again.",
    ),
    "room_full": (
        f"The room already lists {MAX_PLAYERS} players, or has {MAX_HELPERS} helpers.",
        "Open a second room. Leavers who took part in this game count until a rematch.",
    ),
    "log_full": (
        f"The room's log has reached {LOG_LIMIT:,} entries, or {HOST_LOG_LIMIT:,} for the host, "
        f"or it has had {MAX_GAMES} games.",
        "The host can still end the game, lock the room and replace their token. Export it, and "
        "open a new room.",
    ),
    "nothing_to_undo": (
        "No roll, void or skip of this game still stands.",
        "Offer undo only while the room has a `last_throw`.",
    ),
    "nothing_to_resume": (
        "The game was played to its end and has a champion, so there is nothing left to play for.",
        "Undo the last throw if it was a mistake, or open a rematch.",
    ),
    "cannot_correct": (
        "Only a roll of real dice that stands in the current game can be corrected, and not if the "
        "table is swept before or after the change.",
        "`detail` has the reason. Undo back to the throw, or record a gift.",
    ),
    "prize_not_held": (
        "A gift, undo, resume or correction would take back more of a prize than a player holds.",
        "Look at the player's `holds`. If they gave the prize away, record it as given back first.",
    ),
    "stock_conflict": (
        "A count is below what has been won or handed out, or the game would have nothing to play "
        "for.",
        "Raise the count. To stop playing, end the game instead.",
    ),
    "cursor_ahead": (
        "The request names a point that the room's log hasn't reached, or a `hash` that isn't "
        "there. If you had read that entry, the service has been restored from a backup.",
        "Drop what you hold, and read the log again from 0.",
    ),
    "precondition_failed": (
        "The command came with `If-Match`, and the room's `ETag` is no longer that one.",
        "Read the room again. To guard only a throw, send `turn` instead.",
    ),
    "body_too_large": (
        f"The body is over {MAX_BODY // 1024} KiB, or {LARGE_BODY // 2**20} MiB for a roster "
        "or a banquet's opening.",
        "Send only the fields that the route takes.",
    ),
    "invalid_request": (
        "A field is unknown, missing, of the wrong type or out of range, or doesn't fit the room's "
        "players or rules.",
        "Correct the field that `errors` points to.",
    ),
    "idempotency_key_reused": (
        "This `Idempotency-Key` came earlier with another method, path or body.",
        "Make a new key for each command. For a retry, send the very same bytes.",
    ),
    "rate_limited": (
        "You are sending this room too many commands, or your address is making too many requests.",
        "Wait for the seconds in `Retry-After`, then try again. Prefer the stream to polling.",
    ),
    "internal": (
        "The server has a fault. The command may or may not have been carried out.",
        "Try again with the same `Idempotency-Key`. If it persists, give the operator the reply's "
        "`X-Request-Id`.",
    ),
    "unavailable": (
        "The server can't write to its database, is too busy or is stopping. The command may or "
        "may not have been carried out.",
        "Wait for the seconds in `Retry-After`, then try again with the same `Idempotency-Key`.",
    ),
}

EXPLANATIONS: Final[dict[str, Explanation]] = {
    code: Explanation(code, kind.status, str(kind.title), *_CAUSES_AND_REMEDIES[code])
    for code, kind in KINDS.items()
}
