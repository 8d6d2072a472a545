// Sees one command to its end. It is sent again under the same idempotency key until the service
// answers, so it is carried out once at most, and the caller never has to guess whether it was.
import { Abort, type Timer } from "./abort.js";
import {
  NeverArrived,
  NoAnswer,
  Postponed,
  Refusal,
  isGone,
  isRefusal,
  isTransient,
} from "./errors.js";
import { type Service, retryPause } from "./service.js";
import type { Head } from "./types.js";

const PATIENCE_MS = 30_000;
/** After this long the table has moved on, so a command that never arrived is no longer wanted. */
const WANTED_FOR_MS = 60_000;
/** A reply usually comes just before or after its entries do on the stream. */
const REPLY_LAG_MS = 500;
const LONGEST_WAIT_FOR_A_RATE_LIMIT_MS = 5000;

export interface Command {
  key: string;
  /** Its path under /v1: "/rooms/CODE", or "/rooms" for an opening. */
  log: string;
  method: string;
  /** Under the log's own. */
  path?: string;
  fields?: object;
  token?: string;
  ifMatch?: string;
  /** What the token in the reply is kept as. Without this, it is for another device. */
  purpose?: "host" | "seat";
  /** The log as its sender last knew it. Absent for an opening. */
  seen?: Head;
  /**
   * For an online roll: the commitment that its sender held. If the roll is `guarded` by its turn,
   * no other roll can come first and use that seed.
   */
  held?: { commitment: string; guarded: boolean };
  sentAt: number;
  /** Its sender was told that there was no answer, and may have given the command afresh. */
  abandoned?: boolean;
}

export class Delivery<Reply> {
  /** null for a deletion. */
  readonly reply: Promise<Reply | null>;
  private resolve!: (reply: Reply | null) => void;
  private reject!: (error: unknown) => void;
  private abort = new Abort();
  private startedAt = Date.now();
  private retryTimer: Timer;
  private askTimer: Timer;
  private mayBeRecorded = false;

  constructor(
    private service: Service,
    readonly command: Command,
    /** 1 for a command from before a reload, which may have arrived. */
    public failures: number,
    private changed: () => void,
  ) {
    this.reply = new Promise<Reply | null>((resolve, reject) => {
      [this.resolve, this.reject] = [resolve, reject];
    }).finally(() => {
      this.abort.abort();
      clearTimeout(this.retryTimer);
      clearTimeout(this.askTimer);
    });
    this.attempt();
  }

  /** Call this on any news. It retries now, and asks for the outcome if the log has advanced. */
  hear(version: number): void {
    if (this.retryTimer) this.attempt();
    if (version <= (this.command.seen?.version ?? Infinity)) return;
    this.mayBeRecorded = true;
    this.askTimer ??= setTimeout(() => this.askMeanwhile(), this.failures ? 0 : REPLY_LAG_MS);
  }

  postpone(): void {
    this.reject(new Postponed());
  }

  private attempt(): void {
    clearTimeout(this.retryTimer);
    this.retryTimer = undefined;
    const { log, path = "", sentAt, abandoned } = this.command;
    const wanted = !abandoned && Date.now() - sentAt < WANTED_FOR_MS;
    const reply = wanted
      ? this.service.request<Reply>(log + path, { ...this.command, abort: this.abort })
      : this.ask();
    reply.then(this.resolve, (error) => this.abort.aborted || this.fail(error));
  }

  private ask(): Promise<Reply> {
    const { log, key, token } = this.command;
    return this.service.request(`${log}/outcome`, { key, token, abort: this.abort });
  }

  /** Fetches the reply by another way than the request, which may hang or keep failing. */
  private askMeanwhile(): void {
    this.ask().then(this.resolve, () => (this.askTimer = undefined));
  }

  private fail(error: unknown): void {
    const { log, method, path = "", seen } = this.command;
    if (isTransient(error)) {
      const pause = retryPause(this.failures, error);
      const waited = Date.now() - this.startedAt;
      // Being told to slow down says nothing of an earlier try.
      const refused = error instanceof Refusal && this.failures === 0;
      if (refused && pause > LONGEST_WAIT_FOR_A_RATE_LIMIT_MS) return this.reject(error);
      if (waited + pause > (this.service.options.patienceMs ?? PATIENCE_MS)) {
        return this.reject(
          error instanceof Refusal ? new NoAnswer(this.service.url, error.detail) : error,
        );
      }
      if (this.mayBeRecorded && this.failures === 0) this.askMeanwhile();
      this.failures += 1;
      this.retryTimer = setTimeout(() => this.attempt(), pause);
      return this.changed();
    }
    // A log that was deleted took its keys with it.
    if (this.failures && isGone(error) && method === "DELETE" && !path) return this.resolve(null);
    if (isRefusal(error, "key_not_found"))
      return this.reject(new NeverArrived("The command never reached the service."));
    // The same state gives the same refusal, and a wrong opening is always wrong.
    if (error instanceof Refusal && (seen || error.status === 422)) {
      const again = { ...this.command, ifMatch: this.command.ifMatch ?? seen?.hash };
      error.askAgain = () => this.service.request(log + path, again);
    }
    this.reject(error);
  }
}
