// Requests to the service. Commands go through outbox.js, which sees each one to its end.
import { BASE_PATH } from "../base-path.js";
import { language } from "../words/language.js";
import { noteServerTime } from "./server-clock.js";

const TIMEOUT_MS = 10000;

/** The service said no, and nothing changed. */
export class Refusal extends Error {
  /** @param {V1.Problem} problem */
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
    /** Makes the request again, to be refused in another language. null if it might succeed and
     * change something. @type {(() => Promise<unknown>) | null} */
    this.askAgain = null;
  }
}

/** The network, a proxy or the service failed, so a command may or may not have been made. */
export class NoAnswer extends Error {}

/** @param {unknown} error @param {string} code */
export const refusedAs = (error, code) => error instanceof Refusal && error.problem.code === code;

/** 128 random bits in hex. Pages on plain http have no crypto.randomUUID. */
export function randomHex() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @typedef {object} Options
 * @property {string} [method]
 * @property {object} [fields] The body.
 * @property {Blob} [file] The body, in place of `fields`.
 * @property {string} [token]
 * @property {string} [key] The idempotency key.
 * @property {string} [ifMatch] The log's hash, if the request is only meant for that state.
 * @property {boolean} [download] The reply is a File. It has no timeout, as it may be large.
 */

/** @param {Response} response */
async function fileIn(response) {
  const name = response.headers.get("Content-Disposition")?.match(/filename="([^"]+)"/)?.[1];
  const blob = await response.blob();
  return new File([blob], name ?? "bobing", { type: blob.type });
}

/** One try. @param {string} path Under /v1. @param {Options} [options] @returns {Promise<any>} */
export async function request(path, { method, fields, file, token, key, ifMatch, download } = {}) {
  const headers = new Headers({ "Accept-Language": language });
  if (fields) headers.set("Content-Type", "application/json");
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (key) headers.set("Idempotency-Key", key);
  if (ifMatch) headers.set("If-Match", `"${ifMatch}"`);
  const patience = new AbortController();
  const timer = download ? 0 : setTimeout(() => patience.abort(), TIMEOUT_MS);
  let response, body;
  try {
    // A room's ETag is its log's hash, which an upgrade doesn't change. A cached reply would be
    // revalidated, and lack the fields that the upgrade added.
    response = await fetch(`${BASE_PATH}/v1${path}`, {
      method,
      headers,
      body: file ?? (fields && JSON.stringify(fields)),
      cache: "no-store",
      signal: patience.signal,
    });
    noteServerTime(response.headers.get("X-Server-Time"));
    if (download && response.ok) body = await fileIn(response);
    else body = response.status === 204 ? null : await response.json();
  } catch {
    throw new NoAnswer(path);
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) return body;
  throw response.status < 500 && body?.code ? new Refusal(body) : new NoAnswer(path);
}

/**
 * A request that changes nothing, such as a GET or a dry run, and so is safe to make again.
 * @type {typeof request}
 */
export async function read(path, options) {
  try {
    return await request(path, options);
  } catch (error) {
    if (error instanceof Refusal) error.askAgain = () => request(path, options);
    throw error;
  }
}

/**
 * Tries a token on a command that changes nothing. A dead one is refused as `token_invalid`.
 * @param {string} code
 * @param {string} token
 * @param {string} [player] For a seat's token.
 * @returns {Promise<V1.Reply>}
 */
export const tryToken = (code, token, player) =>
  read(`/rooms/${code}${player ? `/players/${player}` : ""}`, {
    method: "PATCH",
    fields: {},
    token,
  });

/** @returns {Promise<V1.Rulesets>} */
export const readRulesets = () => read("/rulesets");

/** @param {string} code @param {number} [at] @returns {Promise<V1.Room>} */
export const readRoom = (code, at) => read(`/rooms/${code}${at ? `?at=${at}` : ""}`);

/** The room as one of its games left it. @param {string} code @param {number} game @returns {Promise<V1.Room>} */
export const readGame = (code, game) => read(`/rooms/${code}?game=${game}`);

/** @param {string} code @param {number} game @param {number} after @returns {Promise<V1.StoryPage>} */
export const readStory = (code, game, after) =>
  read(`/rooms/${code}/story?game=${game}&after=${after}&limit=1000`);

/** The log from an entry to the room's version, or further. @param {V1.Room} room @param {number} after */
export async function readEntries({ code, version }, after) {
  /** @type {V1.Entry[]} */
  const entries = [];
  while (after < version) {
    const page = await read(`/rooms/${code}/events?after=${after}&limit=1000`);
    if (page.entries.length === 0) break;
    entries.push(...page.entries);
    after = page.next;
  }
  return entries;
}

/** @param {Blob} file @param {number} [tableSize] @returns {Promise<V1.Roster>} */
export const readRoster = (file, tableSize) =>
  read(`/rosters${tableSize ? `?table_size=${tableSize}` : ""}`, { method: "POST", file });

/** @param {string} code @returns {Promise<V1.Rulebook>} */
export const readRulebook = (code) => read(`/rooms/${code}/rulebook`);

/** @param {string} code @param {number[]} dice @returns {Promise<V1.Judgement>} */
export const judge = (code, dice) => read(`/rooms/${code}/judge?dice=${dice.join("")}`);

/** @param {string} code @returns {Promise<V1.Forecast>} */
export const readForecast = (code) => read(`/rooms/${code}/forecast`);

/** @param {object} opening The body that would open the room. @returns {Promise<V1.Forecast>} */
export const forecastOpening = (opening) => read("/forecast", { method: "POST", fields: opening });
