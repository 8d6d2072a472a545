// What rooms and banquets add to a followed log: commands, and the tokens that they are sent with.
import type { Command } from "./delivery.js";
import { NoAnswer, Postponed, isGone, isRefusal } from "./errors.js";
import type { OwnRolls, Witnessed } from "./fairness.js";
import { type FollowEvents, type FollowOptions, FollowedLog } from "./followed-log.js";
import {
  type BanquetKeys,
  type GuestKey,
  type HeldToken,
  type Keyring,
  type RoomKeys,
  holderOf,
} from "./keyring.js";
import { type CommandRequest, Outbox } from "./outbox.js";
import type { Call, Download, Service } from "./service.js";
import type { Store } from "./storage.js";
import type { AnyEntry, AnyReply, AnyState, Query, Schemas } from "./types.js";

/** A token's `since` is stored again when it is this many entries old, and not after each one. */
const RECHECK_ENTRIES = 50;

/** What a Bobing shares with its rooms and banquets. */
export interface Shared {
  service: Service;
  store: Store;
  rooms: Keyring<RoomKeys>;
  banquets: Keyring<BanquetKeys>;
  /** By the banquet's code. */
  guests: Keyring<GuestKey>;
  witnessed: Keyring<Witnessed>;
  ownRolls: Keyring<OwnRolls>;
  /** The open logs that keep a story. */
  narrated: Set<{ languageChanged(): void }>;
}

export interface CommandOptions {
  /** In place of the token that the library would choose. `null` sends none. */
  token?: string | null;
  /** A state's `hash`. The command is refused as `precondition_failed` if anything has changed. */
  ifMatch?: string;
  /** Your own idempotency key. The command is then sent once, just as given: retries are yours. */
  key?: string;
}

export interface LogEvents<Entry, Reply> extends FollowEvents<Entry> {
  /** The reply to any command from this device, even one that was sent before a reload. */
  reply: Reply;
  /** Why a command that was sent before a reload was not carried out. */
  failure: unknown;
  /** The holder of a token that no longer works, and has been dropped: `host`, `h1`, `p2`… */
  revoked: string;
}

export abstract class Log<
  State extends AnyState,
  Entry extends AnyEntry,
  Reply extends AnyReply,
> extends FollowedLog<State, Entry, LogEvents<Entry, Reply>> {
  private readonly outbox: Outbox<Reply>;
  private readonly keyring: Shared["rooms" | "banquets"];
  private readonly checking = new Set<string>();
  /** `resets` when each command was sent, by the command's `seen`. */
  private readonly sentIn = new WeakMap<object, number>();

  constructor(
    protected readonly shared: Shared,
    kind: "rooms" | "banquets",
    state: State,
    options: FollowOptions,
  ) {
    super(shared.service, kind, state, options);
    this.keyring = shared[kind];
    this.outbox = new Outbox<Reply>(shared.service, shared.store, this.path, {
      carriedOut: (reply, command) => this.carriedOut(reply, command),
      changed: () => this.notify(),
    });
    if (options.story) shared.narrated.add(this);
    this.on("caughtUp", () => this.resumeCommands());
    this.on("reset", () => this.keys().forEach((key) => this.checkToken(key)));
    this.on("gone", (reason) =>
      reason === "unknown" ? this.keyring.markMissing(this.code) : this.keyring.forget(this.code),
    );
  }

  abstract get role(): string | undefined;

  /** Whether a command is waiting for its reply. */
  get sending(): boolean {
    return this.outbox.sending;
  }

  /** Whether a command has gone unanswered for long enough to tell the user. */
  get inDoubt(): boolean {
    return this.outbox.inDoubt;
  }

  /** Who this device is here, or who a token is, and which operations they have the right to. */
  me(token = this.usualToken()): Promise<Schemas["Me"]> {
    return this.readAs("/me", { token });
  }

  /** Keeps a token from elsewhere, as from a link. A dead one is refused, and replaces no other. */
  async useToken(token: string): Promise<Schemas["Me"]> {
    const since = this.state.version;
    const me = await this.me(token);
    // A helper's token would take the place of the organiser's.
    if (this.role !== "host" || me.actor === "host" || me.player) this.keep({ token, since });
    this.notify();
    return me;
  }

  /** Sums up the undos, corrections and hand-outs, and says whose luck or gains stand out. */
  review(): Promise<Schemas["Review"]> {
    return this.readAs("/review", { token: this.usualToken(), timeoutMs: 30_000 });
  }

  /** Revokes a helper's token. A helper may revoke their own. */
  removeHelper(helper: string, options?: CommandOptions): Promise<Reply> {
    return this.command("DELETE", `/helpers/${helper}`, undefined, options);
  }

  /** Revokes the host's or the organiser's token, and keeps the new one. */
  replaceHostToken(
    fields: Schemas["HostTokenBody"] = {},
    options?: CommandOptions,
  ): Promise<Reply> {
    return this.command("POST", "/host-token", fields, options, { purpose: "host" });
  }

  async delete(options?: CommandOptions): Promise<void> {
    await this.command("DELETE", "", undefined, options);
  }

  /** Stops following. A command that is under way fails with Postponed. */
  override close(): void {
    this.shared.narrated.delete(this);
    // A command may be what deleted the log, and its answer is about to come.
    if (!this.gone) this.outbox.close();
    super.close();
  }

  protected abstract stateIn(reply: Reply): State;
  protected abstract adaptReply(reply: Reply): Reply;
  /** The tokens that this log issued, and that this device holds. */
  protected abstract keys(): HeldToken[];
  protected abstract keep(key: HeldToken): void;
  /** Notes that a token, if it is still held, worked at a later version. */
  protected abstract renew(key: HeldToken, since: number): void;
  /** Returns whether it was held. */
  protected abstract drop(token: string): boolean;
  protected abstract usualToken(): string | undefined;

  protected override follow(): void {
    super.follow();
    this.changed();
    this.resumeCommands();
  }

  protected reached(): void {
    // Any other unsettled command may be under way in another tab.
    this.resumeCommands(({ abandoned }) => abandoned);
  }

  protected changed(): void {
    this.outbox.hear(this.cursor);
    this.checkTokens();
  }

  protected async readAs<T>(path: string, call: Call): Promise<T> {
    return this.handlingRefusals(call.token, this.service.read<T>(this.path + path, call));
  }

  protected fetchFile(file: string, query?: Query, token?: string): Promise<Download> {
    return this.handlingRefusals(
      token,
      this.service.download(`${this.path}/${file}`, { query, token }),
    );
  }

  protected async command(
    method: string,
    path: string,
    fields: object | undefined,
    { token: given, ifMatch, key }: CommandOptions = {},
    { token: usual = this.usualToken(), purpose, held }: Defaults = {},
  ): Promise<Reply> {
    // An id such as ".." would turn the removal of a player into the deletion of the room.
    if (!/^(\/[\w-]+)*$/.test(path)) throw new TypeError(`Give an id such as p1 or t1: ${path}`);
    // A string or an array that has been spread has the key "0".
    if (fields !== undefined && (typeof fields !== "object" || "0" in fields)) {
      throw new TypeError('Give the fields as an object, as in roll({ dice: "441256" }).');
    }
    const token = (given === undefined ? usual : given) ?? undefined;
    const { version, hash } = this.state;
    const seen = { version, hash };
    const request = { method, path, fields, token, ifMatch, purpose, held, seen };
    if (fields && "dry_run" in fields && fields.dry_run) {
      return this.adaptReply(await this.readAs(path, request));
    }
    this.sentIn.set(seen, this.resets);
    const reply = await this.handlingRefusals(
      token,
      key ? this.sendOnce(request, key) : this.outbox.send(request),
    );
    return (reply && this.adaptReply(reply)) as Reply;
  }

  private async sendOnce(request: CommandRequest, key: string): Promise<Reply | null> {
    const path = this.path + request.path;
    const reply = await this.service.request<Reply | null>(path, { ...request, key });
    this.carriedOut(reply, request);
    this.notify();
    return reply;
  }

  /** Learns from a refusal what it can, and passes it on. */
  private async handlingRefusals<T>(token: string | undefined, request: Promise<T>): Promise<T> {
    const { version } = this.state;
    try {
      return await request;
    } catch (error) {
      if (token && isRefusal(error, "token_invalid")) this.revoke(token);
      if (isGone(error)) this.markGone("unknown");
      // If the stream has brought no news of the change, its line may have died silently.
      const isBehind = this.connection !== "live" || this.state.version === version;
      if (isRefusal(error, "stale_turn", "precondition_failed") && isBehind) {
        await this.refresh().catch(() => {});
        if (this.cursor < this.state.version) this.reconnect();
      }
      throw error;
    }
  }

  protected carriedOut(sent: Reply | null, { purpose, seen }: CommandRequest): void {
    if (!sent) return this.markGone("deleted");
    const reply = this.adaptReply(sent);
    const state = this.stateIn(reply);
    if (reply.token && (purpose === "host" || purpose === "seat")) {
      this.keepUnlessOutdated({ token: reply.token, since: state.version });
    }
    // A reply that was on its way during a reset may show what the restore has taken back.
    const resets = (seen && this.sentIn.get(seen)) ?? this.resets;
    if (resets === this.resets) this.advance(state, reply.entries as Entry[]);
    this.emit("reply", reply);
  }

  /** A reply that is recovered late may have a token that a newer one has since replaced. */
  private keepUnlessOutdated(key: HeldToken): void {
    const held = this.keys().find(({ token }) => holderOf(token) === holderOf(key.token));
    if (!held || held.since <= key.since || held.since > this.state.version) this.keep(key);
  }

  private resumeCommands(which?: (command: Command) => unknown): void {
    for (const reply of this.outbox.resume(which)) {
      reply.catch((error) => {
        const stillInDoubt = error instanceof Postponed || error instanceof NoAnswer;
        if (!stillInDoubt) this.emit("failure", error);
      });
    }
  }

  /** Asks the service about any token that the entries revoke, or are too few to vouch for. */
  private checkTokens(): void {
    const { entries, cursor, state } = this;
    if (cursor < state.version) return;
    const firstKnown = entries[0]?.seq ?? cursor + 1;
    for (const key of this.keys()) {
      const later = entries.filter(({ seq }) => seq > key.since);
      // A restore from a backup can leave `since` past the end of the log.
      const isUnknown = key.since + 1 < firstKnown || key.since > cursor;
      if (isUnknown || later.some((entry) => revokes(entry, key.token))) {
        this.checkToken(key);
      } else if (later.length > RECHECK_ENTRIES) this.renew(key, cursor);
    }
  }

  private async checkToken(key: HeldToken): Promise<void> {
    if (this.checking.has(key.token)) return;
    this.checking.add(key.token);
    const { version } = this.state;
    const works = await this.me(key.token).catch(() => null);
    this.checking.delete(key.token);
    if (!works) return;
    this.renew(key, version);
    this.checkTokens();
  }

  private revoke(token: string): void {
    // This device may be replacing it, and the new one is then on its way.
    if (this.outbox.isSending("/host-token") || !this.drop(token)) return;
    this.emit("revoked", holderOf(token));
    this.notify();
  }
}

interface Defaults {
  /** The token to send unless the caller gives one. `null` is none. */
  token?: string | null;
  purpose?: Command["purpose"];
  held?: Command["held"];
}

function revokes({ event }: AnyEntry, token: string): boolean {
  const holder = holderOf(token);
  if (event.type === "HostTokenReplaced") return holder === "host";
  if (event.type === "HelperRemoved") return event.helper === holder;
  return (event.type === "SeatReleased" || event.type === "PlayerLeft") && event.player === holder;
}
