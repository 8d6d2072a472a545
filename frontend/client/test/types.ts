// What the types catch. `npm run check` fails if any of these mistakes compiles.
/* eslint-disable @typescript-eslint/no-unused-expressions */
import type { Room, Schemas } from "bobing-client";

export function mistakes(event: Schemas["Event"], room: Room, frame: Schemas["Frame"]) {
  // @ts-expect-error Only a roll has dice.
  event.dice;
  // @ts-expect-error A hand is one of the known ones.
  if (event.type === "RollRecorded" && event.hand === "full_house") return;
  // @ts-expect-error Nobody has the turn in the lobby.
  room.state.turn.id;
  // @ts-expect-error There are six prizes, and this is none of them.
  room.state.prizes.mooncake;
  // @ts-expect-error A ping carries no room.
  if (frame.event === "ping") frame.data.players;
  // @ts-expect-error A request has no fields but its own.
  room.roll({ trun: 5 });
  // @ts-expect-error A gift needs a receiver.
  room.give({ giver: "p1", prize: "top" });
  // @ts-expect-error There is no such event.
  room.on("roll", () => {});
}
