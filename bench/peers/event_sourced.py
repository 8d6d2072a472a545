"""The same roll with the `eventsourcing` package: an aggregate, an application, and FastAPI.

It checks the turn, draws provable dice, judges them, records the same events and replies with the
room. It is spared the hash chain, idempotency keys, notifications, request logs and metrics.
"""

import secrets
from typing import Any
from uuid import UUID

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from fastapi import FastAPI, HTTPException
from msgspec import to_builtins
from pydantic import BaseModel

from domain.rules.fair_dice import commit_to, derive_dice
from domain.rules.hands import judge
from domain.rules.prizes import DEFAULT_STOCK
from domain.rules.switches import RULESETS

Json = dict[str, Any]

RULES = RULESETS["xiamen"]
RULES_AS_JSON = to_builtins(RULES)


class StaleTurn(Exception):
    pass


class Room(Aggregate):
    @event("Opened")
    def __init__(self, names: list[str], stock: dict[str, int], seed: str) -> None:
        self.players: dict[str, Json] = {
            f"p{seat}": {"name": name, "throws": 0, "won": dict.fromkeys(stock, 0)}
            for seat, name in enumerate(names, 1)
        }
        self.left = dict(stock)
        self.seed = seed
        self.turn: Json = {"id": 1, "player": "p1", "round": 1}
        self.contenders: dict[str, Json] = {}

    def roll(self, turn: int, entropy: str) -> None:
        if turn != self.turn["id"]:
            raise StaleTurn
        player, seats = self.turn["player"], list(self.players)
        dice = derive_dice(bytes.fromhex(self.seed), entropy)
        judged = judge(dice, RULES)
        proof = {"seed": self.seed, "entropy": entropy}
        self._record(player, list(dice), judged.hand, judged.rank, proof, secrets.token_hex(32))
        for prize in judged.prizes:
            if self.left[prize]:
                self._award(player, prize)
        following = (seats.index(player) + 1) % len(seats)
        self._hand_on(self.version + 1, seats[following], self.turn["round"] + (following == 0))

    @event("RollRecorded")
    def _record(
        self, player: str, dice: list[int], hand: str, rank: int | None, proof: Json, seed: str
    ) -> None:
        self.players[player]["throws"] += 1
        self.seed = seed
        if rank is not None:
            self.contenders[player] = {"player": player, "dice": dice, "hand": hand, "rank": rank}

    @event("PrizeAwarded")
    def _award(self, player: str, prize: str) -> None:
        self.left[prize] -= 1
        self.players[player]["won"][prize] += 1

    @event("TurnChanged")
    def _hand_on(self, turn: int, player: str, round_number: int) -> None:
        self.turn = {"id": turn, "player": player, "round": round_number}


class Rooms(Application[UUID]):
    def open(self, names: list[str], stock: dict[str, int]) -> Json:
        return self._save_and_reply(Room(names, stock, secrets.token_hex(32)))

    def roll(self, room_id: UUID, turn: int, entropy: str) -> Json:
        room: Room = self.repository.get(room_id)
        room.roll(turn, entropy)
        return self._save_and_reply(room)

    def _save_and_reply(self, room: Room) -> Json:
        entries = [
            {"type": type(pending).__name__} | vars(pending) | {"seed": None}
            for pending in room.pending_events
        ]
        self.save(room)
        view = {
            "id": room.id,
            "code": room.id.hex,
            "version": room.version,
            "created_at": room.created_on,
            "rules": RULES_AS_JSON,
            "prizes": room.left,
            "players": room.players,
            "turn": room.turn,
            "contenders": sorted(room.contenders.values(), key=lambda claim: -claim["rank"]),
            "commitment": commit_to(bytes.fromhex(room.seed)),
        }
        return {"room": view, "entries": entries}


class Stock(BaseModel):
    count: int


class Opening(BaseModel):
    players: list[str]
    prizes: dict[str, Stock]


class Roll(BaseModel):
    turn: int
    entropy: str


app = FastAPI()
rooms = Rooms()


@app.post("/v1/rooms", status_code=201)
def open_room(body: Opening) -> Json:
    counts = {prize: stock.count for prize, stock in body.prizes.items()}
    return rooms.open(body.players, {p: counts.get(p, n) for p, n in DEFAULT_STOCK.items()})


@app.post("/v1/rooms/{room_id}/rolls")
def roll(room_id: UUID, body: Roll) -> Json:
    try:
        return rooms.roll(room_id, body.turn, body.entropy)
    except StaleTurn:
        raise HTTPException(409, "That turn is over.") from None
