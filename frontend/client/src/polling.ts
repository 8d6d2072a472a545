// Follows a log by long polling, and gives the same frames as its stream would.
import type { Source } from "./connection.js";
import { isRefusal } from "./errors.js";
import type { Frame, Schemas, StoryPage } from "./types.js";

/** Less than the silence after which a connection counts as dead. */
const WAIT_SECONDS = 20;
const TIMEOUT_MS = (WAIT_SECONDS + 10) * 1000;
/** One throw hardly changes a forecast, and every phone in a hall asks. */
const FORECAST_EVERY_MS = 15_000;

type Page = Schemas["EntryPage"] & Pick<Schemas["BanquetEntryPage"], "banquet">;

export const polling: Source = async (service, log, query, onFrame, abort) => {
  const emit = (event: Frame["event"], data: unknown) => onFrame({ event, data } as Frame);
  const get = <T>(path: string, query = {}) =>
    service.request<T>(log + path, { query, abort, timeoutMs: TIMEOUT_MS });
  // These are extras, so a failure to read one doesn't end the connection.
  const extra = (name: "presence" | "forecast") =>
    get(`/${name}`).then(
      (x) => emit(name, x),
      () => {},
    );
  let { after, hash } = query;
  let [told, wait, forecastAt] = [after, 0, -Infinity];

  while (!abort.aborted) {
    const page = await get<Page>("/events", { after, hash, wait, state: true }).catch((error) => {
      if (!isRefusal(error, "cursor_ahead")) throw error;
    });
    if (!page) return emit("reset", {});
    const { entries, next, version } = page;
    emit("ping", { version });
    for (const entry of entries) emit("message", entry);
    [after, hash] = [next, entries[entries.length - 1]?.hash ?? hash];
    if (next < version) continue;

    while (query.story && told < version) {
      const story = await get<StoryPage>("/story", { after: told });
      emit("story", story);
      told = story.next;
    }
    emit("state", page.room ?? page.banquet);
    if (query.presence) await extra("presence");
    if (query.forecast && Date.now() - forecastAt > FORECAST_EVERY_MS) {
      forecastAt = Date.now();
      await extra("forecast");
    }
    wait = WAIT_SECONDS;
  }
};
