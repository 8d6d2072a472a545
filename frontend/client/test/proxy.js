// A reverse proxy in front of the real server at BOBING_URL, which can be made to fail.
import { createServer, request } from "node:http";

/** @typedef {"pass" | "502" | "drop request" | "drop reply" | "hold reply"} Fate */

export async function startProxy() {
  const streams = new Set();
  const proxy = {
    /** Every request so far, as "METHOD path". */
    seen: [],
    /** @type {(line: string) => Fate} */
    fate: () => "pass",
    /** Given each part of a stream. If it returns less, the stream is cut there. */
    onStream: (part) => part,
    cutStreams: () => streams.forEach((reply) => reply.destroy()),
    close: () => server.close().closeAllConnections(),
  };
  const server = createServer((incoming, reply) => {
    const { method, url, headers } = incoming;
    const line = `${method} ${url}`;
    proxy.seen.push(line);
    const fate = proxy.fate(line);
    if (fate === "502") return reply.writeHead(502).end("<h1>Bad Gateway</h1>");
    if (fate === "drop request") return reply.destroy();
    const upstream = request(process.env.BOBING_URL + url, { method, headers }, (answer) => {
      if (fate === "drop reply") return reply.destroy();
      if (fate === "hold reply") return answer.resume();
      reply.writeHead(answer.statusCode, answer.headers);
      if (!url.includes("/stream")) return answer.pipe(reply);
      streams.add(reply);
      answer.on("end", () => reply.end());
      answer.on("data", (part) => {
        const passed = proxy.onStream(part);
        reply.write(passed, () => passed.length === part.length || reply.destroy());
      });
    });
    upstream.on("error", () => reply.destroy());
    reply.on("close", () => {
      streams.delete(reply);
      upstream.destroy();
    });
    incoming.pipe(upstream);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  return Object.assign(proxy, { url: `http://127.0.0.1:${server.address().port}` });
}
