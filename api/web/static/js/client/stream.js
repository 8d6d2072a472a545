// Follows a room. After any break it starts over from the room as it now is: that one path serves
// a sleeping phone, a restart, a restored database and a proxy's error page, after which
// EventSource would never reconnect by itself.
import { BASE_PATH } from "../base-path.js";
import { readRoom, refusedAs } from "./requests.js";

/** Enough history to fill the list of recent throws. */
const RECENT_ENTRIES = 100;
/** The service pings every 15 s, so this much silence is a dead line. */
const SILENCE_MS = 35000;
const LONGEST_PAUSE_MS = 8000;

/**
 * @typedef {"deleted" | "expired" | "unknown"} Absence
 * @typedef {object} Follower
 * @property {(room: V1.Room, entries: V1.Entry[]) => void} caughtUp Replaces all that was known.
 * @property {(room: V1.Room, entries: V1.Entry[]) => void} advanced This has just happened.
 * @property {() => string | undefined} seat The player for whom this stream counts as present.
 * @property {(who: V1.WhoIsHere) => void} present
 * @property {() => void} lost
 * @property {(reason: Absence) => void} gone
 */

/** @param {string} code @param {Follower} follower */
export function follow(code, follower) {
  const listening = new AbortController();
  /** @type {EventSource | undefined} */
  let source;
  /** @type {string | undefined} */
  let announced;
  let [attempt, failures, timer] = [0, 0, 0];

  function hangUp() {
    attempt += 1;
    source?.close();
    clearTimeout(timer);
  }

  function stop() {
    hangUp();
    listening.abort();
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
      const room = await readRoom(code);
      if (thisAttempt === attempt) listen(room);
    } catch (error) {
      if (thisAttempt !== attempt) return;
      if (refusedAs(error, "room_not_found") || refusedAs(error, "not_found")) end("unknown");
      else retry();
    }
  }

  /** @param {V1.Room} room */
  function listen(room) {
    const after = Math.max(0, room.version - RECENT_ENTRIES);
    announced = follower.seat();
    const query = `after=${after}&state=true&presence=true${announced ? `&as=${announced}` : ""}`;
    const stream = new EventSource(`${BASE_PATH}/v1/rooms/${room.code}/stream?${query}`);
    /** @type {V1.Entry[]} */
    const entries = [];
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

    on("ping", () => {});
    on("message", (entry) => entries.push(entry));
    on("state", (state) => {
      deliver(state, entries.splice(0));
      deliver = follower.advanced;
      failures = 0;
    });
    on("presence", follower.present);
    on("reset", connect);
    on("gone", ({ reason }) => end(reason));
    stream.onerror = retry;
  }

  /** A stream names its player only as it opens, so a change of seat needs a new one. */
  function announceSeat() {
    const open = source && source.readyState !== EventSource.CLOSED;
    if (open && follower.seat() !== announced) connect();
  }

  const { signal } = listening;
  document.addEventListener("visibilitychange", connect, { signal });
  addEventListener("online", connect, { signal });
  addEventListener("offline", retry, { signal });
  connect();
  return { stop, announceSeat };
}
