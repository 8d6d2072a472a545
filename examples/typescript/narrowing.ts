// What the generated types catch. `npm run check` fails if any of these mistakes compiles.

import type { components } from "../../openapi/v1.js";

type Schemas = components["schemas"];

export function mistakes(event: Schemas["Event"], room: Schemas["Room"], frame: Schemas["Frame"]) {
  // @ts-expect-error Only a roll has dice.
  event.dice;
  // @ts-expect-error A hand is one of the known ones.
  if (event.type === "RollRecorded" && event.hand === "full_house") return;
  // @ts-expect-error Nobody has the turn in the lobby.
  room.turn.id;
  // @ts-expect-error There are six prizes, and this is none of them.
  room.prizes.mooncake;
  // @ts-expect-error A ping carries no room.
  if (frame.event === "ping") frame.data.players;
  // @ts-expect-error A request has no fields but its own.
  const roll: Schemas["RollBody"] = { trun: 5 };
  return roll;
}
