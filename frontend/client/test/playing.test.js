import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { Bobing, Refusal } from "bobing-client";
import { NOTHING, ONE_RED, TOP_HAND, TWO } from "./support.js";
import { client, get, live, memory, proxied, until } from "./support.js";

test("every command of a room and a banquet is sent with a token that may give it", async (t) => {
  const proxy = await proxied(t);
  const bobing = client(t, proxy.url);
  const room = await bobing.openRoom({ players: ["Mei"], who_rolls: "scorers", locked: true });
  await room.changeSettings({ dice_mode: "either", turn_timer: { seconds: 600, then: "skip" } });
  await room.join({ name: "Host" });
  await room.addPlayer({ name: "Jun" });
  await room.changePlayer("p2", { ref: "2" });
  await room.reorder(["p1", "p3", "p2"]);
  await room.tickArrival("p3");
  await room.issueSeatToken("p3");
  await room.releaseSeat("p3");
  await room.addHelper({ role: "scorer" });
  await room.renameHelper("h1", "小王");
  await room.removeHelper("h1");
  await room.start();
  const [{ seq }] = (await room.roll({ dice: ONE_RED })).entries;
  await room.void();
  await room.skip();
  await room.undo();
  await room.correct({ throw_seq: seq, dice: "412236" });
  await room.give({ giver: "p1", receiver: "p2", prize: "one_red" });
  await room.leave("p1");
  await room.bringBack("p1");
  await room.wakeTimer();
  await room.replaceHostToken();
  await room.end();
  await room.resume();
  await room.end();
  await room.handOut({ player: "p1", prize: "top" });
  await room.rematch();
  assert.deepEqual([room.state, room.player], [await get(`/rooms/${room.code}`), "p2"]);
  await room.delete();
  assert.deepEqual([room.gone, bobing.remembered("rooms")], ["deleted", []]);

  const banquet = await bobing.openBanquet({ tables: [{ players: ["Mei", "Jun"] }] });
  await banquet.change({ title: "Moon" });
  await banquet.addTable();
  await banquet.addTable();
  await banquet.removeTable("t3");
  await banquet.moveGuest({ table: "t1", player: "p2", to: "t2" });
  await banquet.issueScorers();
  await banquet.addCohost();
  await banquet.removeHelper("c1");
  await banquet.replaceHostToken();
  await banquet.replaceGuests({ tables: [{ players: ["Mei", "Jun", "Bo"] }] });
  await banquet.editGuests([{ id: "t1-p1", arrived: true }]);
  const [{ guest }] = (await banquet.addGuest({ name: "Ana", table: "t2" })).changes;
  const [first] = await banquet.tables();
  await banquet.takeInGuest(guest, { room: first.code, name: "Ana" });
  await banquet.evenOut();
  await banquet.start({ without_absent: true });
  const table = await bobing.room(first.code, { live: false });
  await table.changeSettings({ dice_mode: "real" });
  await table.roll({ dice: ONE_RED });
  await banquet.collect("t1-p1");
  await banquet.uncollect("t1-p1");
  assert.equal(
    Buffer.from((await banquet.download("prizes.xlsx")).bytes).toString("ascii", 0, 2),
    "PK",
  );
  await banquet.stop();
  await banquet.openFinal({ players: [{ table: "t1", player: "p1" }] });
  await banquet.withdrawFinal();
  assert.match((await banquet.download("prizes.csv")).text, /^\ufeff/);
  await banquet.delete();

  const { paths } = JSON.parse(readFileSync(new URL("../../../openapi/v1.json", import.meta.url)));
  const unsent = Object.entries(paths)
    .filter(([path]) => /^\/v1\/(rooms|banquets)/.test(path))
    .flatMap(([path, methods]) => Object.keys(methods).map((x) => `${x.toUpperCase()} ${path}`))
    .filter((route) => !route.startsWith("GET"))
    .filter((route) => !proxy.seen.some((x) => x.match(`^${route.replace(/{\w+}/g, "[\\w-]+")}$`)));
  assert.deepEqual(unsent, []);
});

test("two taps make one throw, with entropy, and the other is a typed refusal", async (t) => {
  const room = await client(t, undefined, { language: "zh-Hans" }).openRoom(TWO);

  const taps = await Promise.allSettled([room.roll(), room.roll()]);

  const [{ reason }] = taps.filter(({ status }) => status === "rejected");
  assert.ok(reason instanceof Refusal);
  assert.deepEqual([reason.code, reason.status], ["stale_turn", 409]);
  assert.match(reason.detail, /\p{sc=Han}/u);
  assert.match(room.state.last_throw.event.proof.entropy, /^[0-9a-f]{32}$/);
  assert.deepEqual(
    room.state.players.map(({ throws }) => throws),
    [1, 0],
  );
});

test("a roll from a lobby is not taken for a turn that this device never saw", async (t) => {
  const host = await client(t).openRoom({ ...TWO, start: false });
  const guest = await client(t).room(host.code, { live: false });
  await host.start();

  await assert.rejects(guest.roll(), { code: "stale_turn" });

  await guest.roll();
  assert.equal(guest.state.turn.player, "p2");
});

test("the last throw is given as it now counts, in replies and on the stream", async (t) => {
  const host = await client(t).openRoom(TWO);
  const tv = await client(t).room(host.code);
  const [{ seq }] = (await host.roll({ dice: NOTHING })).entries;

  const dry = await host.correct({ throw_seq: seq, dice: TOP_HAND, dry_run: true });
  assert.equal(host.state.last_throw.event.hand, "nothing");
  const { room } = await host.correct({ throw_seq: seq, dice: TOP_HAND });
  await until(() => tv.state.version === room.version);

  for (const { last_throw: thrown } of [dry.preview, room, host.state, tv.state]) {
    assert.deepEqual([thrown.event.dice.join(""), thrown.event.hand], [TOP_HAND, "four_reds"]);
    assert.equal(thrown.recorded.dice.join(""), NOTHING);
  }
});

test("patches give each state as the service has it, and change no earlier one", async (t) => {
  const host = await client(t).openRoom({ ...TWO, metadata: { constructor: "a" } });
  const tv = await client(t).room(host.code);
  await live(tv);
  const [states, expected] = [[], []];

  for (const change of [
    () => host.roll({ dice: TOP_HAND }),
    () => host.addPlayer({ name: "Eve" }),
    () => host.reorder(["p3", "p1", "p2"]),
    () => host.leave("p3"),
    () => host.changeSettings({ metadata: { constructor: "b" } }),
    () => host.end(),
    () => host.rematch(),
  ]) {
    const { room } = await change();
    await until(() => tv.state.version === room.version);
    states.push(tv.state);
    expected.push(room);
  }

  assert.deepEqual(states, expected);
});

test("subscribe is bound, calls at once, and stops when told to", async (t) => {
  const room = await client(t).openRoom(TWO, { live: false });
  const { subscribe } = room;
  const seen = [];

  const stop = subscribe((state) => seen.push(state));
  assert.deepEqual(seen, [room.state]);
  await room.roll();
  assert.equal(seen.at(-1), room.state);
  stop();
  await room.roll();

  assert.notEqual(seen.at(-1), room.state);
});

test("a device keeps each of its seats through a reload, and drops a revoked one", async (t) => {
  const host = await client(t).openRoom({ who_rolls: "own_seat" });
  const storage = memory();
  const tablet = await client(t, undefined, { storage }).room(host.code.toLowerCase());
  await tablet.join({ name: "Mei" });
  await tablet.join({ name: "Jun" });
  tablet.close();
  await host.start();

  const again = await client(t, undefined, { storage }).room(host.code);
  const actors = [(await again.roll()).entries[0].actor, (await again.roll()).entries[0].actor];
  const revoked = [];
  again.on("revoked", (holder) => revoked.push(holder));
  await host.releaseSeat("p2");
  await until(() => revoked.length);

  assert.deepEqual([actors, revoked, again.player], [["p1", "p2"], ["p2"], undefined]);
});

test("a token that was revoked while the device was away is found out", async (t) => {
  const storage = memory();
  const first = await client(t, undefined, { storage }).openRoom(TWO);
  first.close();
  const second = await client(t).room(first.code);
  await assert.rejects(second.useToken("host_wrong"), { code: "token_invalid" });
  await second.useToken(first.tokens.host);
  await second.replaceHostToken();

  const back = await client(t, undefined, { storage }).room(first.code);
  await until(() => !back.role);

  assert.equal(second.role, "host");
  assert.equal((await back.me()).actor, "guest");
});

test("a finalist's phone takes its seat in the final, and no other phone does", async (t) => {
  const [organiser, mei, jun] = [client(t), client(t), client(t)];
  const tables = [{ players: ["Jun", "Mei"] }];
  const banquet = await organiser.openBanquet({ tables, settings: { dice_mode: "either" } });
  const [{ code }] = await banquet.tables();
  await (await jun.room(code)).claimSeat("p1");
  await (await mei.room(code)).claimSeat("p2");
  await banquet.start();
  const table = await organiser.room(code);
  await table.roll({ dice: NOTHING });
  await table.roll({ dice: TOP_HAND });
  await banquet.stop();
  await banquet.openFinal();

  const finals = await Promise.all([mei, jun].map((x) => x.room(banquet.state.final.code)));
  for (const final of finals) await final.claimOwnSeat();

  assert.deepEqual(
    finals.map(({ player }) => player),
    ["p1", undefined],
  );
});

test("the story is whole, follows undos and changes language", async (t) => {
  const host = await client(t).openRoom(TWO);
  for (const dice of [ONE_RED, TOP_HAND, NOTHING]) await host.roll({ dice });
  const bobing = client(t);
  const [whole, latest] = await Promise.all(
    [true, 2].map((story) => bobing.room(host.code, { story })),
  );
  await Promise.all([whole, latest].map(live));

  await host.undo();
  for (const language of ["en", "zh-Hant"]) {
    bobing.language = language;
    const { lines } = await get(`/rooms/${host.code}/story?lang=${language}`);
    assert.ok(lines.some(({ undone }) => undone));
    const same = (story, expected) => JSON.stringify(story) === JSON.stringify(expected);
    await until(() => same(whole.story, lines) && same(latest.story, lines.slice(-2)));
  }
});

test("the forecast, presence and the server's clock are kept", async (t) => {
  const { now } = Date;
  t.mock.method(Date, "now", () => now() + 3_600_000);
  const bobing = client(t);
  const turn_timer = { seconds: 600, then: "skip" };
  const room = await bobing.openRoom({ ...TWO, turn_timer }, { forecast: true, presence: true });

  await room.claimSeat("p2");
  await until(() => room.forecast && room.presence?.players.includes("p2"));

  assert.deepEqual(room.forecast, await get(`/rooms/${room.code}/forecast`));
  const minutes = bobing.msUntil(room.state.turn.deadline) / 60_000;
  assert.ok(minutes > 9 && minutes <= 10.01, String(minutes));
});

test("a wrong address or code is said to be so", async (t) => {
  assert.throws(() => new Bobing("example.com"), /such as https:/);
  for (const code of ["", "0000000000", "../keys", "outcome"]) {
    await assert.rejects(client(t).room(code), { code: "room_not_found" });
  }
});

test("an organiser who opens a cohost's link is still the organiser", async (t) => {
  const banquet = await client(t).openBanquet();

  await banquet.useToken((await banquet.addCohost()).token);

  assert.equal(banquet.role, "host");
});

test("an id can't name another route, and fields must be an object", async (t) => {
  const room = await client(t).openRoom(TWO);

  for (const id of ["..", "", "p1?"]) await assert.rejects(room.leave(id), TypeError);
  for (const given of [room.join("Jun"), room.roll([1]), room.end("now")]) {
    await assert.rejects(given, /as an object/);
  }

  assert.equal((await room.refresh()).players.length, 2);
});
