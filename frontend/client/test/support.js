// What the library's tests share. tests/frontend/test_client_library.py starts their server.
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { Bobing } from "bobing-client";
import { startProxy } from "./proxy.js";

export const TWO = { players: ["Mei", "阿明"], dice_mode: "either", start: true };
export const [NOTHING, ONE_RED, TOP_HAND] = ["122335", "412235", "444412"];

export function memory() {
  const items = new Map();
  return { getItem: (key) => items.get(key), setItem: (key, value) => items.set(key, value) };
}

/** A client whose rooms and banquets are closed when the test ends. */
export function client(t, url = process.env.BOBING_URL, options = {}) {
  const bobing = new Bobing(url, options);
  for (const name of ["openRoom", "room", "openBanquet", "banquet"]) {
    const open = bobing[name].bind(bobing);
    bobing[name] = async (...given) => {
      const log = await open(...given);
      t.after(() => log.close());
      return log;
    };
  }
  return bobing;
}

export async function proxied(t) {
  const proxy = await startProxy();
  t.after(proxy.close);
  return proxy;
}

/** Reads the API without the library. */
export const get = async (path) => (await fetch(`${process.env.BOBING_URL}/v1${path}`)).json();

export async function until(condition) {
  for (let waited = 0; !condition(); waited += 10) {
    if (waited > 40_000) throw new Error(`Never true: ${condition}`);
    await sleep(10);
  }
}

export const live = (log) => until(() => log.connection === "live");

export function sql(statement) {
  const program = "import sys, tests.postgres as p; p.query(*sys.argv[1:])";
  const cwd = new URL("../../..", import.meta.url);
  execFileSync(process.env.PYTHON, ["-c", program, process.env.DATABASE_URL, statement], { cwd });
}

/** Returns a function that restores the database to how it now is. */
export function backUp() {
  const tables = ["rooms", "entries"];
  const run = (...statements) => sql(`DO $$ BEGIN ${statements.join(";")}; END $$`);
  run(...tables.map((x) => `DROP TABLE IF EXISTS kept_${x}; CREATE TABLE kept_${x} AS TABLE ${x}`));
  return () => run("DELETE FROM rooms", ...tables.map((x) => `INSERT INTO ${x} TABLE kept_${x}`));
}
