import assert from "node:assert/strict";
import test from "node:test";
import { NeverArrived, NoAnswer, Postponed, fetchTransport } from "bobing-client";
import {
  NOTHING,
  ONE_RED,
  TWO,
  backUp,
  client,
  get,
  live,
  memory,
  proxied,
  until,
} from "./support.js";

const isCommand = (line) => !line.startsWith("GET");
const throwsIn = ({ players }) => players.reduce((sum, { throws }) => sum + throws, 0);

/** A linear congruential generator, so that each run meets the same kinds of fault. */
const seeded = (seed) => () => (seed = (seed * 48271) % 2147483647) / 2147483647;

for (const [name, transport] of [
  ["a stream", fetchTransport],
  ["long polling", { request: fetchTransport.request }],
]) {
  test(`by ${name} through a bad proxy, each roll, entry and line comes once`, async (t) => {
    const [proxy, random] = [await proxied(t), seeded(7)];
    const fates = ["502", "drop request", "drop reply", ...Array(9).fill("pass")];
    proxy.fate = () => fates[Math.floor(random() * fates.length)];
    proxy.onStream = (part) => (random() < 0.2 ? part.subarray(0, random() * part.length) : part);
    const room = await client(t, proxy.url, { transport }).openRoom(TWO, {
      history: 99,
      story: true,
    });
    const other = await client(t).room(room.code, { live: false });
    const [entries, versions] = [[], []];
    room.on("entry", (entry) => entries.push(entry));
    room.subscribe(({ version }) => versions.push(version));

    for (let round = 0; round < 15; round++) {
      await room.roll();
      // The turn stays where it is, so the next roll may be made from behind.
      await other.addPlayer({ name: `Guest ${round}` });
    }

    const { version } = other.state;
    const { lines } = await get(`/rooms/${room.code}/story`);
    await until(() => room.state.version === version && room.story.length >= lines.length);
    assert.equal(throwsIn(room.state), 15);
    assert.deepEqual(entries, (await get(`/rooms/${room.code}/events`)).entries);
    assert.deepEqual(room.story, lines);
    assert.deepEqual(
      versions,
      versions.toSorted((a, b) => a - b),
    );
  });

  test(`by ${name}, a restore is a reset, and a deletion is the end`, async (t) => {
    const host = await client(t).openRoom(TWO, { live: false });
    const restore = backUp();
    const tv = await client(t, undefined, { transport }).room(host.code, { story: true });
    const events = [];
    for (const name of ["reset", "gone"]) tv.on(name, () => events.push(name));
    await host.roll({ dice: ONE_RED });
    await until(() => throwsIn(tv.state) === 1);

    restore();
    await until(() => events.length);
    assert.deepEqual(tv.state, await get(`/rooms/${tv.code}`));
    await tv.roll({ dice: NOTHING });
    const { lines } = await get(`/rooms/${tv.code}/story`);
    await until(() => JSON.stringify(tv.story) === JSON.stringify(lines));

    await host.delete();
    await until(() => tv.gone);
    assert.deepEqual([events, tv.connection], [["reset", "gone"], "closed"]);
  });
}

test("a restore that takes back what only a reply showed is a reset too", async (t) => {
  const proxy = await proxied(t);
  const room = await client(t, proxy.url).openRoom(TWO);
  await live(room);
  const restore = backUp();
  proxy.fate = (line) => (line.includes("/stream") ? "502" : "pass");
  proxy.cutStreams();
  await (await client(t).room(room.code, { live: false })).addPlayer({ name: "Jun" });
  await room.roll();

  restore();
  proxy.fate = () => "pass";

  await until(() => throwsIn(room.state) === 0);
  assert.equal(room.state.players.length, 2);
});

test("a reply that hangs is fetched by its key, once the stream shows the command", async (t) => {
  const proxy = await proxied(t);
  const room = await client(t, proxy.url).openRoom(TWO);
  proxy.fate = (line) => (isCommand(line) ? "hold reply" : "pass");

  await room.join({ name: "Jun" });

  assert.equal(room.player, "p3");
  assert.equal(proxy.seen.filter((line) => line.endsWith("/players")).length, 1);
});

for (const fate of ["drop reply", "drop request"]) {
  for (const minutes of [0, 10]) {
    test(`${fate}, and a reload ${minutes} minutes later`, async (t) => {
      const [proxy, storage] = [await proxied(t), memory()];
      const { code } = await client(t).openRoom(TWO);
      const before = await client(t, proxy.url, { storage }).room(code, { live: false });
      proxy.fate = () => fate;
      const joining = before.join({ name: "Jun" });
      await until(() => before.inDoubt);
      before.close();
      await assert.rejects(joining, Postponed);

      proxy.fate = () => "pass";
      const { now } = Date;
      t.mock.method(Date, "now", () => now() + minutes * 60_000);
      const after = await client(t, proxy.url, { storage }).room(code);
      const failures = [];
      after.on("failure", (error) => failures.push(error.constructor));
      await until(() => after.player || failures.length);

      const tooOld = fate === "drop request" && minutes > 0;
      assert.deepEqual(failures, tooOld ? [NeverArrived] : []);
      assert.equal((await get(`/rooms/${code}`)).players.length, tooOld ? 2 : 3);
    });
  }
}

test("a command that is given up on is never sent again, but its token is recovered", async (t) => {
  const proxy = await proxied(t);
  const { code } = await client(t).openRoom(TWO);
  const room = await client(t, proxy.url, { patienceMs: 0 }).room(code);
  await live(room);
  proxy.fate = (line) => (line.endsWith("/players") ? "drop reply" : "drop request");

  await assert.rejects(room.roll(), NoAnswer);
  await assert.rejects(room.join({ name: "Jun" }), NoAnswer);
  proxy.fate = () => "pass";

  await until(() => room.player && !room.sending);
  assert.equal(throwsIn(await get(`/rooms/${code}`)), 0);
});

test("an opening whose reply was lost is not made twice after a reload", async (t) => {
  const [proxy, storage] = [await proxied(t), memory()];
  const reload = () => client(t, proxy.url, { storage, patienceMs: 0 });
  const count = async () => {
    const text = await (await fetch(`${process.env.BOBING_URL}/metrics`)).text();
    return Number(text.match(/command="open_room",outcome="applied"} (\d+)/)[1]);
  };
  proxy.fate = () => "drop reply";
  await assert.rejects(reload().openRoom({ title: "One" }), NoAnswer);
  await assert.rejects(reload().openRoom({ title: "Two" }), NoAnswer);
  const opened = await count();
  proxy.fate = () => "pass";

  const bobing = reload();
  const one = await bobing.openRoom({ title: "One" });
  const [resumed] = bobing.resumeOpenings("rooms");
  const two = await bobing.openRoom({ title: "Two" });
  assert.equal(await resumed, two.code);

  assert.deepEqual([one.role, two.role, two.state.title], ["host", "host", "Two"]);
  assert.equal(await count(), opened);
});

test("asking for a refusal again can't carry the command out", async (t) => {
  const room = await client(t).openRoom(TWO, { live: false });
  const { hash } = (await room.roll()).room;
  await room.addPlayer({ name: "Jun" });

  const refusal = await room.undo({}, { ifMatch: hash }).catch((error) => error);

  await assert.rejects(refusal.askAgain(), { code: "precondition_failed" });
});

test("a late reply's dead token doesn't replace a live one", async (t) => {
  const proxy = await proxied(t);
  const host = await client(t).openRoom(TWO);
  const room = await client(t, proxy.url, { patienceMs: 0 }).room(host.code, { live: false });
  proxy.fate = () => "drop reply";
  await assert.rejects(room.claimSeat("p1"), NoAnswer);
  proxy.fate = () => "pass";
  await host.releaseSeat("p1");
  const { token } = await room.claimSeat("p1");

  await room.refresh();
  await until(() => !room.sending);

  assert.equal(room.tokens.seat, token);
});

test("a command that is given to a closed room is never carried out", async (t) => {
  const bobing = client(t);
  const room = await bobing.openRoom(TWO);

  const justBefore = room.roll();
  room.close();

  await Promise.all([justBefore, room.roll()].map((sent) => assert.rejects(sent, NeverArrived)));
  assert.equal((await bobing.room(room.code)).sending, false);
});

test("a room that isn't live finds a restore when its roll is refused", async (t) => {
  const room = await client(t).openRoom(TWO, { live: false });
  const restore = backUp();
  await room.roll();
  restore();

  await assert.rejects(room.roll(), { code: "stale_turn" });

  assert.equal(throwsIn((await room.roll()).room), 1);
});
