// Single requests to one server, and its clock.
import { Abort } from "./abort.js";
import { NoAnswer, Refusal, isTransient } from "./errors.js";
import type { KeyValueStorage } from "./storage.js";
import {
  type HttpRequest,
  type HttpResponse,
  type Transport,
  fetchTransport,
} from "./transport.js";
import type { Query } from "./types.js";

export interface Options {
  /** For the story and for refusals: `en`, `zh-Hans` or `zh-Hant`. Default: the browser's. */
  language?: string;
  /** The operator's key, if they require one for opening rooms and banquets and reading rosters. */
  openingKey?: string;
  /** Added to every request, as for tracing. */
  headers?: () => Record<string, string>;
  /** How long a command is retried before it fails with NoAnswer. Default: 30,000. */
  patienceMs?: number;
  /** Default: `localStorage` in a browser, and otherwise memory. */
  storage?: KeyValueStorage;
  transport?: Transport;
  /** Secure random bytes, where there is no `crypto.getRandomValues`. */
  randomBytes?: (count: number) => ArrayBuffer | Uint8Array | Promise<ArrayBuffer | Uint8Array>;
}

export interface Call {
  method?: string;
  query?: Query;
  fields?: object;
  file?: HttpRequest["body"];
  token?: string;
  key?: string;
  ifMatch?: string;
  /** 0 for none. */
  timeoutMs?: number;
  abort?: Abort;
}

export interface Download {
  name: string;
  type: string;
  text: string;
  /** For a workbook, which isn't text. */
  bytes?: ArrayBuffer;
}

const NEED_OPENING_KEY = ["/rooms", "/banquets", "/rosters"];
const TIMEOUT_MS = 10_000;
const RETRY_PAUSES_MS = [400, 1200, 3000];
/** Someone is usually waiting for a read, so its retries end within this time. */
const READ_PATIENCE_MS = 3000;

export const retryPause = (earlierFailures: number, error: NoAnswer | Refusal): number =>
  Math.max(RETRY_PAUSES_MS[earlierFailures] ?? 3000, error.retryAfterMs);

// A phone's own clock may be wrong, or be changed in mid-turn.
const monotonicNow = () => (typeof performance === "undefined" ? Date.now() : performance.now());

export class Service {
  readonly transport: Transport;
  language: string | undefined;
  openingKey: string | undefined;
  private clockOffset = Date.now() - monotonicNow();

  constructor(
    readonly url: string,
    readonly options: Options,
  ) {
    this.transport = options.transport ?? fetchTransport;
    this.language = options.language;
    this.openingKey = options.openingKey;
  }

  now(): number {
    return monotonicNow() + this.clockOffset;
  }

  noteTime(instant = ""): void {
    const time = Date.parse(instant);
    if (time) this.clockOffset = time - monotonicNow();
  }

  /** 128 bits. A page on plain http has no `crypto.randomUUID`. */
  async randomHex(): Promise<string> {
    const { randomBytes } = this.options;
    if (!randomBytes && typeof crypto === "undefined") {
      throw new TypeError("There is no crypto.getRandomValues here. Give the option randomBytes.");
    }
    const bytes = await (randomBytes?.(16) ?? crypto.getRandomValues(new Uint8Array(16)));
    return Array.from(new Uint8Array(bytes), (x) => x.toString(16).padStart(2, "0")).join("");
  }

  urlOf(path: string, query: Query = {}): string {
    const pairs = Object.entries(query)
      .filter(([, value]) => value != null && value !== false)
      .map(([name, value]) => `${name}=${encodeURIComponent(String(value))}`);
    return `${this.url}/v1${path}${pairs.length ? "?" : ""}${pairs.join("&")}`;
  }

  /** One try. */
  async request<T>(path: string, call: Call = {}): Promise<T> {
    const { status, text } = await this.exchange(path, call);
    const body = status === 204 ? null : parse(text);
    if (body === undefined) throw new NoAnswer(this.url, "the reply is not JSON.");
    return body;
  }

  /** For a request that changes nothing, and so is safe to repeat. */
  async read<T>(path: string, call: Call = {}): Promise<T> {
    const deadline = monotonicNow() + READ_PATIENCE_MS;
    for (let failures = 0; ; failures++) {
      try {
        return await this.request(path, call);
      } catch (error) {
        if (error instanceof Refusal) error.askAgain = () => this.request(path, call);
        const pause = isTransient(error) ? retryPause(failures, error) : Infinity;
        if (call.abort?.aborted || monotonicNow() + pause > deadline) throw error;
        await new Promise((resume) => setTimeout(resume, pause));
      }
    }
  }

  /** It has no timeout, as the file may be large. */
  async download(path: string, call: Call): Promise<Download> {
    const { headers, text, bytes } = await this.exchange(path, { ...call, timeoutMs: 0 });
    const name = headers["content-disposition"]?.match(/filename="([^"]+)"/)?.[1] ?? "bobing";
    return { name, type: headers["content-type"] ?? "", text, bytes };
  }

  /** Returns a successful reply, with its headers' names in lower case. */
  async exchange(
    path: string,
    call: Call,
    send = (request: HttpRequest) => this.transport.request(request),
  ): Promise<HttpResponse> {
    const { timeoutMs = TIMEOUT_MS } = call;
    const abort = new Abort();
    const unlink = call.abort?.onAbort(() => abort.abort());
    const timer = timeoutMs ? setTimeout(() => abort.abort(), timeoutMs) : undefined;
    let response: HttpResponse;
    try {
      // A transport may ignore `onAbort`, so this doesn't wait for it.
      response = await new Promise((resolve, reject) => {
        abort.onAbort(() => reject(new Error("it took too long.")));
        send(this.requestFor(path, call, abort)).then(resolve, reject);
      });
    } catch (error) {
      throw new NoAnswer(this.url, (error as Error | undefined)?.message ?? "the network failed.");
    } finally {
      clearTimeout(timer);
      unlink?.();
    }
    const { status, text } = response;
    const headers: Record<string, string> = {};
    for (const [name, value] of Object.entries(response.headers))
      headers[name.toLowerCase()] = value;
    // A stream's headers are as old as the stream.
    if (timeoutMs) this.noteTime(headers["x-server-time"]);
    if (status >= 200 && status < 300) return { ...response, headers };
    const [problem, retryAfterMs] = [parse(text), 1000 * Number(headers["retry-after"]) || 0];
    if (status < 500 && problem?.code) throw new Refusal(problem, retryAfterMs);
    throw new NoAnswer(this.url, problem?.detail ?? `HTTP ${status}.`, retryAfterMs);
  }

  private requestFor(path: string, call: Call, abort: Abort): HttpRequest {
    const { method = "GET", query, fields, file, token, key, ifMatch } = call;
    const overridden = method === "PATCH" && !this.transport.canPatch;
    const headers = { ...this.options.headers?.() };
    if (this.language) headers["Accept-Language"] = this.language;
    if (fields) headers["Content-Type"] = "application/json";
    if (token) headers["Authorization"] = `Bearer ${token}`;
    if (this.openingKey && NEED_OPENING_KEY.includes(path))
      headers["X-Opening-Key"] = this.openingKey;
    if (key) headers["Idempotency-Key"] = key;
    if (ifMatch) headers["If-Match"] = `"${ifMatch}"`;
    if (overridden) headers["X-HTTP-Method-Override"] = method;
    return {
      method: overridden ? "POST" : method,
      url: this.urlOf(path, query),
      headers,
      body: file ?? (fields && JSON.stringify(fields)),
      onAbort: (handler) => abort.onAbort(handler),
    };
  }
}

/** undefined if it isn't JSON, as with a proxy's error page. */
function parse(text: string): ReturnType<typeof JSON.parse> {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
