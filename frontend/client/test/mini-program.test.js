// A WeChat mini-program has a request function and timers, but none of a browser's other globals.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import test from "node:test";
import { fileURLToPath } from "node:url";
import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import { buildSync } from "esbuild";
import { TWO, client, until } from "./support.js";

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

/** The parts of `wx` that the manual's example uses, as WeChat documents them. */
function fakeWx() {
  const stored = new Map();
  return {
    getStorageSync: (key) => stored.get(key) ?? "",
    setStorageSync: (key, value) => stored.set(key, value),
    getRandomValues: async ({ length }) => ({
      randomValues: new Uint8Array(randomBytes(length)).buffer,
    }),
    request({ url, method, header, data, success, fail }) {
      assert.ok(url.startsWith(process.env.BOBING_URL));
      assert.notEqual(method, "PATCH");
      const controller = new AbortController();
      fetch(url, { method, headers: header, body: data, signal: controller.signal })
        .then(async (reply) => {
          const [statusCode, header] = [reply.status, Object.fromEntries(reply.headers)];
          success({ statusCode, header, data: await reply.text() });
        })
        .catch(({ message }) => fail({ errMsg: message }));
      return { abort: () => controller.abort() };
    },
  };
}

test("the manual's example plays with only wx and timers", async (t) => {
  const manual = readFileSync(path("../README.md"), "utf8");
  const [example] = manual.match(/(?<=```js\n)[^`]*wx\.request[^`]*/);
  const bundle = { entryPoints: [path("../dist/index.js")], bundle: true, write: false };
  const [{ text }] = buildSync({ ...bundle, globalName: "library" }).outputFiles;
  const source = `${text}; const { Bobing } = library; ${example.replace("https://example.com", process.env.BOBING_URL)}; bobing`;
  const globals = { wx: fakeWx(), setTimeout, clearTimeout };
  const bobing = runInNewContext(source, globals);

  const room = await bobing.openRoom(TWO, { story: 1, forecast: true });
  t.after(() => room.close());
  await room.changeSettings({ title: "中秋" });
  await room.roll();
  await (await client(t).room(room.code)).roll();

  await until(() => room.state.turn.round === 2 && room.forecast);
  assert.equal(room.state.title, "中秋");
  assert.equal(room.story[0].player, "p2");
});
