// The service's time. A phone's own clock may be wrong, or be changed in mid-turn, so the time of
// the last reply is carried forward by the monotonic clock. That clock can stop while a phone
// sleeps, but the page reads the room again on waking.

let offset = Date.now() - performance.now();

/** @param {string | null} instant A reply's X-Server-Time, which a proxy's error page lacks. */
export function noteServerTime(instant) {
  const time = Date.parse(instant ?? "");
  if (!Number.isNaN(time)) offset = time - performance.now();
}

/** @param {string} instant @returns negative once it has passed */
export const msUntil = (instant) => Date.parse(instant) - (performance.now() + offset);
