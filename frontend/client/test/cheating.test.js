// The server cheats in a room whose title says how: see tests/frontend/cheating_server.py.
import assert from "node:assert/strict";
import test from "node:test";
import { fetchTransport } from "bobing-client";
import { NOTHING, ONE_RED, TWO, backUp, client, live, memory, until } from "./support.js";

const URL = process.env.BOBING_URL;
const STILL = { live: false };

/** A transport that changes the replies to some requests, as a server that lies to one phone would. */
const lying = (path, change) => ({
  async request(request) {
    const reply = await fetchTransport.request(request);
    if (!request.url.includes(path)) return reply;
    const body = JSON.parse(reply.text);
    change(body);
    return { ...reply, text: JSON.stringify(body) };
  },
});

test("an honest game raises no alarm, whatever is typed, undone or missed", async (t) => {
  const storage = memory();
  const players = ['阿明 "\\" 🥮', "é<b>"];
  const metadata = { a: "a/b", a_: "é", Z: "1", "a-b": "𠀀" };
  const opening = { ...TWO, players, metadata };
  const room = await client(t, URL, { storage }).openRoom(opening);
  const other = await client(t).room(room.code, STILL);
  const rolled = [];
  for (let round = 0; round < 10; round++) {
    rolled.push((await room.roll()).entries[0]);
    await other.refresh();
    await other.roll(round % 2 ? { dice: NOTHING } : {});
    await room.refresh();
  }
  await room.undo();
  room.close();
  await other.refresh();
  await other.roll();

  const later = await client(t, URL, { storage }).room(room.code);
  await live(later);
  const { entries, proofs, alarm } = await later.checkLog();

  assert.deepEqual([entries.length, proofs, alarm], [later.state.version, 16, null]);
  assert.deepEqual([room.alarm, other.alarm], [null, null]);
  assert.deepEqual(
    [...later.checkedRolls],
    rolled.map(({ seq, event }) => [seq, event.dice.join("")]),
  );
});

for (const failure of ["seed", "entropy", "dice"]) {
  test(`the roller catches a server that changes the ${failure}`, async (t) => {
    const storage = memory();
    const room = await client(t, URL, { storage }).openRoom({ ...TWO, title: failure }, STILL);
    const { commitment } = room.state;

    const [entry] = (await room.roll({ entropy: "mine" })).entries;

    const { evidence } = room.alarm;
    assert.deepEqual([room.alarm.failure, room.alarm.seq], [failure, entry.seq]);
    assert.deepEqual([evidence.commitment, evidence.fields.entropy], [commitment, "mine"]);
    assert.deepEqual([evidence.entry, room.checkedRolls.size], [entry, 0]);
    const reloaded = await client(t, URL, { storage }).room(room.code, STILL);
    assert.equal(reloaded.alarm.failure, failure);
    reloaded.dismissAlarm();
    assert.equal((await client(t, URL, { storage }).room(room.code, STILL)).alarm, null);
  });
}

for (const [title, failure] of [
  ["seed", "seed"],
  ["dice", "dice"],
  ["entropy", undefined],
]) {
  test(`of a changed ${title}, other devices find: ${failure ?? "nothing"}`, async (t) => {
    const room = await client(t).openRoom({ ...TWO, title }, STILL);
    const watcher = await client(t).room(room.code);
    await live(watcher);

    await room.roll();

    await until(() => watcher.state.version === room.state.version);
    assert.equal(watcher.alarm?.failure, failure);
    const latecomer = await client(t).room(room.code, STILL);
    assert.equal((await latecomer.checkLog()).alarm?.failure, failure);
  });
}

for (const [lie, failure, change] of [
  ["no proof", "seed", ({ entries }) => (entries[0].event.proof = null)],
  ["a seed that is no hex", "seed", ({ entries }) => (entries[0].event.proof.seed = "?")],
  ["a false correction", "dice", ({ room }) => (room.last_throw_counts_as = { dice: [4] })],
  ["other dice in its state", "dice", ({ room }) => room.last_throw.event.dice.push(4)],
]) {
  test(`a reply with ${lie} is caught`, async (t) => {
    const room = await client(t, URL, { transport: lying("/rolls", change) }).openRoom(TWO, STILL);

    await room.roll();

    assert.equal(room.alarm.failure, failure);
  });
}

test("an entry that was edited breaks the chain", async (t) => {
  const transport = lying("/events", ({ entries }) => (entries[1].event.name = "Eve"));
  const room = await client(t, URL, { transport }).openRoom(TWO, STILL);

  const { failure, seq } = (await room.checkLog()).alarm;

  assert.deepEqual([failure, seq], ["chain", 2]);
});

test("a log that stops short of the state on show is caught", async (t) => {
  const transport = lying("/events", ({ entries }) => entries.splice(5));
  const room = await client(t, URL, { transport }).openRoom(TWO, STILL);
  await room.roll({ dice: NOTHING });

  const { failure, seq } = (await room.checkLog()).alarm;

  assert.deepEqual([failure, seq], ["history", room.state.version]);
});

for (const throws of [[], [NOTHING], [NOTHING, NOTHING, NOTHING]]) {
  test(`a history that is rewritten with ${throws.length} throws shows`, async (t) => {
    const [watching, away] = [memory(), memory()];
    const room = await client(t, URL, { storage: watching }).openRoom(TWO);
    const restore = backUp();
    await room.roll({ dice: ONE_RED });
    (await client(t, URL, { storage: away }).room(room.code)).close();
    const { version, hash } = room.state;

    restore();
    const other = await client(t).room(room.code, STILL);
    for (const dice of throws) await other.roll({ dice });

    const back = await client(t, URL, { storage: away }).room(room.code);
    await until(() => room.alarm && back.alarm);
    for (const { alarm } of [room, back]) {
      assert.deepEqual(
        [alarm.failure, alarm.seq, alarm.evidence.seen.hash],
        ["history", version, hash],
      );
    }
    back.dismissAlarm();
    await back.roll();
    assert.deepEqual([(await back.checkLog()).alarm, back.checkedRolls.size], [null, 1]);
  });
}

test("a roll whose reply comes only after a reload is still checked", async (t) => {
  const storage = memory();
  let arrived = false;
  const request = async (sent) => {
    const reply = await fetchTransport.request(sent);
    arrived ||= sent.url.includes("/rolls");
    return arrived ? new Promise(() => {}) : reply;
  };
  const bobing = client(t, URL, { storage, transport: { request } });
  const room = await bobing.openRoom({ ...TWO, title: "entropy" }, STILL);
  const rolling = room.roll();
  await until(() => arrived);
  room.close();
  await assert.rejects(rolling, { name: "Postponed" });

  const reloaded = await client(t, URL, { storage }).room(room.code);

  await until(() => reloaded.alarm);
  assert.equal(reloaded.alarm.failure, "entropy");
});

test("the service checks an export, and reviews a room", async (t) => {
  const bobing = client(t);
  const room = await bobing.openRoom(TWO, STILL);
  await room.roll({ dice: NOTHING });
  await room.undo();

  const { verdict, account } = await bobing.verify((await room.download("export")).text, {
    story: true,
  });

  assert.deepEqual([verdict, account.logs.length], ["sound", 1]);
  assert.equal((await room.review()).actors[0].undos, 1);
});
