// Follows a log: a room's or a banquet's. After any break it starts over from the state as it now
// is: that one path serves a sleeping phone, a restart, a restored database and a proxy's error
// page, after which EventSource would never reconnect by itself.
import { BASE_PATH } from "../base-path.js";
import { patched } from "./patches.js";
import { Refusal, read } from "./requests.js";

/** Enough history to fill the list of recent throws. */
const RECENT_ENTRIES = 100;
/** The service pings every 15 s, so this much silence is a dead line. */
const SILENCE_MS = 35000;
const LONGEST_PAUSE_MS = 8000;

/** @typedef {"deleted" | "expired" | "unknown"} Absence */
/**
 * @template State, Entry
 * @typedef {object} Follower
 * @property {(state: State, entries: Entry[]) => void} caughtUp Replaces all that was known.
 * @property {(state: State, entries: Entry[]) => void} advanced This has just happened.
 * @property {(entry: Entry) => void} [heard] A new entry, without waiting for its state.
 * @property {() => void} lost
 * @property {(reason: Absence) => void} gone
 * @property {(who: V1.WhoIsHere) => void} [present] Asks for presence, which only rooms have.
 * @property {() => string | undefined} [seat] The player for whom this stream counts as present.
 */

/**
 * @template {{ version: number }} State
 * @template Entry
 * @param {string} log Its path under /v1, such as "/rooms/CODE".
 * @param {Follower<State, Entry>} follower
 */
export function follow(log, follower) {
  /** @type {EventSource | undefined} */
  let source;
  /** @type {string | undefined} */
  let announced;
  let [attempt, failures, timer] = [0, 0, 0];
  /** @type {[EventTarget, string, () => void][]} */
  const listeners = [
    [document, "visibilitychange", connect],
    [window, "online", connect],
    [window, "offline", retry],
  ];

  function hangUp() {
    attempt += 1;
    source?.close();
    clearTimeout(timer);
  }

  function stop() {
    hangUp();
    for (const [target, type, listener] of listeners) target.removeEventListener(type, listener);
  }

  /** @param {Absence} reason */
  function end(reason) {
    stop();
    follower.gone(reason);
  }

  function retry() {
    hangUp();
    follower.lost();
    // Jittered, so that a hall full of phones doesn't come back in the same instant.
    const pause = Math.min(1000 * 2 ** failures++, LONGEST_PAUSE_MS);
    timer = setTimeout(connect, (pause * (1 + Math.random())) / 2);
  }

  async function connect() {
    hangUp();
    // Browsers allow six connections to a host, and a hidden tab shouldn't hold one.
    if (document.hidden) return;
    const thisAttempt = attempt;
    try {
      const { version } = await read(log);
      if (thisAttempt === attempt) listen(Math.max(0, version - RECENT_ENTRIES));
    } catch (error) {
      if (thisAttempt !== attempt) return;
      if (error instanceof Refusal && error.problem.status === 404) end("unknown");
      else retry();
    }
  }

  /** @param {number} after */
  function listen(after) {
    announced = follower.seat?.();
    const query = new URLSearchParams({ after: String(after), state: "true", patches: "true" });
    if (follower.present) query.set("presence", "true");
    if (announced) query.set("as", announced);
    const stream = new EventSource(`${BASE_PATH}/v1${log}/stream?${query}`);
    /** @type {Entry[]} */
    const entries = [];
    /** @type {State} */
    let latest;
    let deliver = follower.caughtUp;
    let lastHeard = Date.now();
    source = stream;
    timer = setTimeout(retry, SILENCE_MS);

    /** @param {string} name @param {(data: any) => void} handle */
    const on = (name, handle) =>
      stream.addEventListener(name, ({ data }) => {
        // Timers stand still while a laptop sleeps; the clock shows that this frame is old news.
        if (Date.now() - lastHeard > SILENCE_MS) return void connect();
        lastHeard = Date.now();
        clearTimeout(timer);
        timer = setTimeout(retry, SILENCE_MS);
        handle(JSON.parse(data));
      });

    /** @param {State} state */
    function arrived(state) {
      latest = state;
      deliver(state, entries.splice(0));
      deliver = follower.advanced;
      failures = 0;
    }

    on("ping", () => {});
    on("message", (entry) => {
      entries.push(entry);
      if (deliver === follower.advanced) follower.heard?.(entry);
    });
    on("state", arrived);
    on("patch", (operations) => arrived(patched(latest, operations)));
    on("presence", (who) => follower.present?.(who));
    on("reset", connect);
    on("gone", ({ reason }) => end(reason));
    stream.onerror = retry;
  }

  /** A stream names its player only as it opens, so a change of seat needs a new one. */
  function announceSeat() {
    const open = source && source.readyState !== EventSource.CLOSED;
    if (open && follower.seat?.() !== announced) connect();
  }

  for (const [target, type, listener] of listeners) target.addEventListener(type, listener);
  connect();
  return { stop, announceSeat };
}
