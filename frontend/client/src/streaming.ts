// Follows a log through Server-Sent Events.
import { createParser } from "eventsource-parser";
import type { Source } from "./connection.js";
import type { Frame } from "./types.js";

export const streaming: Source = async (service, log, query, onFrame, abort) => {
  const parser = createParser({
    onEvent: ({ event = "message", data }) => onFrame({ event, data: JSON.parse(data) } as Frame),
  });
  const call = { query: { ...query, patches: true }, abort, timeoutMs: 0 };
  await service.exchange(`${log}/stream`, call, (request) =>
    service.transport.stream!(request, (text) => parser.feed(text)),
  );
};
