import type { Problem } from "./types.js";

/** The service said no, and nothing changed. Branch on `code`, and show `detail`. */
export class Refusal extends Error {
  override name = "Refusal";
  readonly code: Problem["code"];
  readonly detail: string;
  readonly status: number;
  /** Repeats the request, to get the refusal in a new language. Absent if it might now succeed. */
  askAgain?: () => Promise<unknown>;

  constructor(
    readonly problem: Problem,
    /** How long the service asked the client to wait. */
    readonly retryAfterMs = 0,
  ) {
    super(problem.detail);
    ({ code: this.code, detail: this.detail, status: this.status } = problem);
  }
}

/** The network, a proxy or the service failed. A command may or may not have been carried out. */
export class NoAnswer extends Error {
  override name = "NoAnswer";

  constructor(
    url: string,
    why: string,
    readonly retryAfterMs = 0,
  ) {
    super(`Bobing at ${url || "this site"} gave no answer: ${why}`);
  }
}

/** A command was not carried out, and won't be sent again. */
export class NeverArrived extends Error {
  override name = "NeverArrived";
}

/** Its room or banquet was closed first. If that is opened within a minute, it is sent again. */
export class Postponed extends Error {
  override name = "Postponed";
  override message = "Closed before the command was answered.";
}

export const isRefusal = (error: unknown, ...codes: Problem["code"][]): error is Refusal =>
  error instanceof Refusal && (codes.length === 0 || codes.includes(error.code));

export const isGone = (error: unknown): boolean =>
  isRefusal(error, "room_not_found", "banquet_not_found");

/** Whether the same request may succeed later. */
export const isTransient = (error: unknown): error is NoAnswer | Refusal =>
  error instanceof NoAnswer || isRefusal(error, "rate_limited");
