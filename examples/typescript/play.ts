// Plays a whole game through the API, and tells it from the stream alone.
//
//   npm ci && npm run types
//   npx tsx examples/typescript/play.ts http://127.0.0.1:8000

import { EventSource } from "eventsource"; // Browsers have their own.
import type { components } from "../../openapi/v1.js";

type Schemas = components["schemas"];
type Entry = Schemas["Entry"];
type Reply = Schemas["Reply"];

const server = process.argv[2] ?? "http://127.0.0.1:8000";

/** Sends a command. Every attempt carries the same key, so it is carried out once at most. */
async function command<Body>(path: string, body: Body): Promise<Reply> {
  const request = {
    method: "POST",
    headers: { "Idempotency-Key": crypto.randomUUID() },
    body: JSON.stringify(body),
  };
  for (let attempt = 1; attempt <= 5; attempt++) {
    const response = await fetch(server + path, request).catch(() => null);
    if (response?.ok) return response.json();
    if (response && response.status < 500 && response.status !== 429) {
      const problem: Schemas["Problem"] = await response.json();
      throw new Error(`${problem.code}: ${problem.detail}`);
    }
    const seconds = Number(response?.headers.get("Retry-After") ?? attempt);
    await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
  }
  throw new Error(`${server} isn't answering.`);
}

const names = new Map<string, string>();

/** Each `case` narrows `event` to that type's own fields. */
function tell({ event }: Entry): string | undefined {
  switch (event.type) {
    case "PlayerJoined":
    case "PlayerChanged":
      names.set(event.player, event.name);
      return;
    case "RollRecorded":
      return `${names.get(event.player)} throws ${event.dice.join(" ")}: ${event.hand}`;
    case "PrizeAwarded":
      return `  ${names.get(event.player)} wins ${event.count} × ${event.prize}`;
    case "ChampionChanged":
      return event.player ? `  ${names.get(event.player)} leads` : "  Nobody leads";
    case "GameEnded":
      return `The game is over: ${event.reason}`;
    default:
      return; // Also any type that is added later.
  }
}

/** Resolves once the game has ended and the ending's awards have come too. */
function follow(roomPath: string): Promise<void> {
  const source = new EventSource(`${server}${roomPath}/stream`);
  let lastSeq: number | undefined;
  return new Promise<void>((resolve, reject) => {
    source.onmessage = ({ data }) => {
      const entry: Entry = JSON.parse(data);
      const line = tell(entry);
      if (line) console.log(line);
      if (entry.event.type === "GameEnded") lastSeq = entry.through;
      if (entry.seq === lastSeq) resolve();
    };
    // Until it is CLOSED, it reconnects by itself and carries on after the last entry.
    source.onerror = () => {
      if (source.readyState === EventSource.CLOSED) reject(new Error("The stream was refused."));
    };
  }).finally(() => source.close());
}

async function play(roomPath: string, room: Schemas["Room"]): Promise<void> {
  while (room.turn) {
    ({ room } = await command<Schemas["RollBody"]>(`${roomPath}/rolls`, {
      turn: room.turn.id,
      entropy: crypto.randomUUID(),
    }));
  }
}

const { room } = await command<Schemas["OpenRoomBody"]>("/v1/rooms", {
  players: ["Mei", "阿明", "Lola"],
  rules: { until_champion: true },
  start: true,
});
console.log(`Room ${room.code}`);
const roomPath = `/v1/rooms/${room.code}`;
await Promise.all([follow(roomPath), play(roomPath, room)]);
