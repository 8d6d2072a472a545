// The page reaches the service only through the client library.
import { Bobing } from "bobing-client";
import { BASE_PATH } from "./base-path.js";
import { redraw } from "./dom.js";
import { recall } from "./storage.js";
import { language } from "./words/language.js";

// The page says that a command is in doubt for as long as it is, so it never gives up on one.
export const bobing = new Bobing(BASE_PATH, {
  language,
  patienceMs: Infinity,
  openingKey: recall("opening_key") ?? undefined,
});
bobing.subscribe(redraw);

/** The rooms and banquets that are open. @type {Set<{ sending: boolean, inDoubt: boolean }>} */
export const openLogs = new Set();

export const sending = () => [bobing, ...openLogs].some((sender) => sender.sending);

export const inDoubt = () => [bobing, ...openLogs].some((sender) => sender.inDoubt);
