// Sees each command to its end. A command is stored before it is sent, and sent again under the
// same idempotency key until the service answers or the stream shows it, also after a reload.
// So the page never has to guess whether it happened.
import { keep, recall } from "../storage.js";
import { NoAnswer, Refusal, randomHex, refusedAs, request } from "./requests.js";

const RETRY_PAUSES_MS = [400, 1200, 3000];
/** After this long the table has moved on, so a command that never arrived is no longer wanted. */
const WANTED_FOR_MS = 60000;
/** Longer than a room lasts without play. */
const KEPT_FOR_MS = 30 * 24 * 3600 * 1000;
/** The service looks up a key before it checks If-Match. With this hash, a request gets the reply
 * of a command that was carried out, and carries out none. */
const NO_SUCH_HASH = "0".repeat(64);

/**
 * @typedef {object} Order
 * @property {string} method
 * @property {string} [path] Under the outbox's own.
 * @property {object} [fields]
 * @property {string} [token]
 * @property {string} [ifMatch]
 * @property {{ version: number, hash: string }} [seen] The log as the page last knew it. Absent for
 *   a command that opens a log.
 * @property {string} [purpose] What the token in the reply is for. A reload forgets the caller.
 *
 * @typedef {Order & { key: string, log: string, sentAt: number }} Command
 * @typedef {{ command: Command, failures: number, wake: () => void, shown?: unknown }} Delivery
 */

/** The command never reached the service, and will not be sent again. */
export class NeverArrived extends Error {}

/** The page has left the log. The command stays stored, and is settled on the next visit. */
export class Postponed extends Error {}

/** @param {number} failures How many tries had failed before the last. */
export const retryPause = (failures) =>
  RETRY_PAUSES_MS[Math.min(failures, RETRY_PAUSES_MS.length - 1)];

/** @type {Set<Delivery>} */
const underWay = new Set();

export const sending = () => underWay.size > 0;

/** Whether a command has gone unanswered for long enough to say so. */
export const inDoubt = () => [...underWay].some(({ failures }) => failures > 1);

/** @returns {Command[]} */
const stored = () => recall("outbox") ?? [];

/** @param {Command} command */
const allBut = ({ key }) =>
  stored().filter((other) => other.key !== key && other.sentAt + KEPT_FOR_MS > Date.now());

addEventListener("online", () => underWay.forEach(({ wake }) => wake()));

/** The commands for one log, such as a room's or a banquet's. @template Reply */
export class Outbox {
  /**
   * @param {string} log Its path under /v1: "/rooms/CODE", or "/rooms" for opening one.
   * @param {(reply: Reply, command: Command) => void} carriedOut Keep any token here. It is called
   *   before the command is forgotten, and also for one that was sent before a reload.
   * @param {() => void} changed Called when `sending` or `inDoubt` may have changed.
   */
  constructor(log, carriedOut, changed) {
    this.log = log;
    this._carriedOut = carriedOut;
    this._changed = changed;
    this._closed = false;
  }

  /** Throws a Refusal, NeverArrived or Postponed. @param {Order} order */
  send(order) {
    const command = { ...order, key: randomHex(), log: this.log, sentAt: Date.now() };
    keep("outbox", [...allBut(command), command]);
    return this._deliver(command, 0);
  }

  /** Takes up the commands that an earlier visit left in doubt. @returns their replies, as `send` */
  resume() {
    const keys = [...underWay].map(({ command }) => command.key);
    return stored()
      .filter(({ log, key }) => log === this.log && !keys.includes(key))
      .map((command) => this._deliver(command, 1));
  }

  /**
   * Call this with news from the stream, which also shows that the network is back.
   * @param {(command: Command) => Reply | undefined} shows The reply, if the log shows the command.
   */
  settle(shows) {
    for (const delivery of this._deliveries()) {
      delivery.shown = shows(delivery.command);
      if (delivery.shown || delivery.failures > 0) delivery.wake();
    }
  }

  close() {
    this._closed = true;
    this._deliveries().forEach(({ wake }) => wake());
  }

  _deliveries() {
    return [...underWay].filter(({ command }) => command.log === this.log);
  }

  /** @param {Command} command @param {number} failures @returns {Promise<Reply>} */
  async _deliver(command, failures) {
    /** @type {Delivery} */
    const delivery = { command, failures, wake: () => {} };
    underWay.add(delivery);
    this._changed();
    try {
      const reply = await this._untilAnswered(delivery);
      this._carriedOut(reply, command);
      keep("outbox", allBut(command));
      return reply;
    } catch (error) {
      if (!(error instanceof Postponed)) keep("outbox", allBut(command));
      throw error;
    } finally {
      underWay.delete(delivery);
      this._changed();
    }
  }

  /** @param {Delivery} delivery */
  async _untilAnswered(delivery) {
    while (!delivery.shown) {
      if (this._closed) throw new Postponed();
      /** @type {Promise<void>} */
      const settled = new Promise((resume) => {
        delivery.wake = () => (delivery.shown || this._closed) && resume();
      });
      try {
        const answer = await Promise.race([
          tryOnce(delivery).then((reply) => ({ reply })),
          settled,
        ]);
        if (answer) return answer.reply;
      } catch (error) {
        if (!(error instanceof NoAnswer)) throw error;
        const pause = retryPause(delivery.failures++);
        this._changed();
        await new Promise((resume) => {
          delivery.wake = () => resume(undefined);
          setTimeout(resume, pause);
        });
      }
    }
    return delivery.shown;
  }
}

/** @param {Delivery} delivery */
async function tryOnce({ command, failures }) {
  const { method, path = "", seen, sentAt } = command;
  const url = command.log + path;
  const onlyAsking = failures > 0 && seen && Date.now() - sentAt > WANTED_FOR_MS;
  try {
    return await request(url, onlyAsking ? { ...command, ifMatch: NO_SUCH_HASH } : command);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { status } = error.problem;
    // Being told to slow down says nothing of an earlier try.
    if (failures > 0 && status === 429) throw new NoAnswer(url);
    // A log that was deleted took its keys with it.
    if (failures > 0 && status === 404 && method === "DELETE" && !path) return null;
    if (onlyAsking && refusedAs(error, "precondition_failed")) throw new NeverArrived();
    // The same state gives the same refusal, and a wrong opening is always wrong.
    if (seen ? status !== 429 : status === 422) {
      error.askAgain = () => request(url, { ...command, ifMatch: seen?.hash });
    }
    throw error;
  }
}
