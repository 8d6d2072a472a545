// Reads and commands. A command that gets no answer is sent again under the same key.
import { BASE_PATH } from "../base-path.js";
import { language } from "../words/language.js";
import { noteServerTime } from "./server-clock.js";

const TIMEOUT_MS = 10000;
const RETRY_PAUSES_MS = [400, 1200, 3000];

/** The service said no, and nothing changed. */
export class Refusal extends Error {
  /** @param {V1.Problem} problem */
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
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

/** @param {string} path @param {RequestInit} [options] @returns {Promise<any>} */
async function request(path, options) {
  const headers = new Headers(options?.headers);
  headers.set("Accept-Language", language);
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), TIMEOUT_MS);
  let response, body;
  try {
    // A room's ETag is its log's hash, which an upgrade doesn't change. A cached reply would be
    // revalidated, and lack the fields that the upgrade added.
    response = await fetch(`${BASE_PATH}/v1${path}`, {
      ...options,
      headers,
      cache: "no-store",
      signal: patience.signal,
    });
    noteServerTime(response.headers.get("X-Server-Time"));
    body = response.status === 204 ? null : await response.json();
  } catch (cause) {
    throw new NoAnswer(path, { cause });
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) return body;
  throw response.status < 500 && body?.code ? new Refusal(body) : new NoAnswer(path);
}

/** @returns {Promise<V1.Rulesets>} */
export const readRulesets = () => request("/rulesets");

/** @param {string} code @param {number} [at] @returns {Promise<V1.Room>} */
export const readRoom = (code, at) => request(`/rooms/${code}${at ? `?at=${at}` : ""}`);

/** The log from an entry to the room's version, or further. @param {V1.Room} room @param {number} after */
export async function readEntries({ code, version }, after) {
  /** @type {V1.Entry[]} */
  const entries = [];
  while (after < version) {
    const page = await request(`/rooms/${code}/events?after=${after}&limit=1000`);
    if (page.entries.length === 0) break;
    entries.push(...page.entries);
    after = page.next;
  }
  return entries;
}

/** @param {string} code @returns {Promise<V1.Rulebook>} */
export const readRulebook = (code) => request(`/rooms/${code}/rulebook`);

/** @param {string} code @param {number[]} dice @returns {Promise<V1.Judgement>} */
export const judge = (code, dice) => request(`/rooms/${code}/judge?dice=${dice.join("")}`);

/** @param {string} code @returns {Promise<V1.Forecast>} */
export const readForecast = (code) => request(`/rooms/${code}/forecast`);

/** @param {object} opening The body that would open the room. @returns {Promise<V1.Forecast>} */
export const forecastOpening = (opening) =>
  request("/forecast", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(opening),
  });

/** The last command left in doubt. Tapping its button again must not make it twice. */
let inDoubt = { command: "", key: "" };

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [fields]
 * @param {string} [token]
 * @param {string} [ifMatch] The room's hash, if the command is only meant for that state.
 * @returns {Promise<V1.Reply>}
 */
export async function sendCommand(method, path, fields, token, ifMatch) {
  const body = fields && JSON.stringify(fields);
  const command = [method, path, body, token].join(" ");
  const key = inDoubt.command === command ? inDoubt.key : randomHex();
  const headers = new Headers({ "Content-Type": "application/json", "Idempotency-Key": key });
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (ifMatch) headers.set("If-Match", `"${ifMatch}"`);
  inDoubt = { command: "", key: "" };
  for (let attempt = 0; ; attempt++) {
    try {
      return await request(path, { method, headers, body });
    } catch (error) {
      if (error instanceof Refusal) throw error;
      if (attempt === RETRY_PAUSES_MS.length) {
        inDoubt = { command, key };
        throw error;
      }
      await new Promise((resume) => setTimeout(resume, RETRY_PAUSES_MS[attempt]));
    }
  }
}
