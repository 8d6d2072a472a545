import { Banquet } from "./banquet.js";
import { isGone, isRefusal } from "./errors.js";
import type { FollowOptions } from "./followed-log.js";
import { Keyring, type Table } from "./keyring.js";
import type { Shared } from "./log.js";
import { Outbox } from "./outbox.js";
import { Room, type RoomOptions } from "./room.js";
import { roomState } from "./room-state.js";
import { RoomTokens } from "./room-tokens.js";
import { type Call, type Options, Service } from "./service.js";
import { Store } from "./storage.js";
import type { BanquetReply, BanquetState, RoomReply, RoomState, Schemas } from "./types.js";

export interface Remembered {
  code: string;
  title: string | null;
  /** The names of a room's first three players. */
  players: string[];
  /** For a room of a banquet: the table, and the banquet's title. */
  table?: Table;
}

export type RosterChoices = {
  table_size?: number;
  charset?: string;
  sheets?: string;
  heading_row?: string;
  roles?: string;
  fill_down?: boolean;
};

/** A client of one Bobing server. */
export class Bobing {
  private readonly shared: Shared;
  private readonly service: Service;
  private readonly openings: { rooms: Outbox<RoomReply>; banquets: Outbox<BanquetReply> };
  private readonly subscribers = new Set<() => void>();

  /** @param url The server's, with any base path. In a browser, "" is the page's own site. */
  constructor(url: string, options: Options = {}) {
    if (!/^(https?:\/\/|\/|$)/i.test(url)) {
      throw new TypeError(
        `Give the server's address, such as https://example.com, and not ${url}.`,
      );
    }
    const service = (this.service = new Service(url.replace(/(\/v1)?\/*$/, ""), options));
    // Each server has its own tokens and commands.
    const store = new Store(`bobing${service.url}`, options.storage);
    const shared: Shared = (this.shared = {
      service,
      store,
      rooms: new Keyring(store, "rooms"),
      banquets: new Keyring(store, "banquets"),
      guests: new Keyring(store, "guests"),
      witnessed: new Keyring(store, "witnessed"),
      ownRolls: new Keyring(store, "ownRolls"),
      narrated: new Set(),
    });
    const changed = () => this.subscribers.forEach((subscriber) => subscriber());

    // An opening's reply has the only copy of the host's token.
    const roomOpened = (reply: RoomReply | null) => {
      if (!reply?.token) return;
      const { room, token } = reply;
      new RoomTokens(shared, () => room).keep({ token, since: room.version });
    };
    const banquetOpened = (reply: BanquetReply | null) => {
      if (!reply?.token) return;
      const { code, title, version: since, expires_at: expires } = reply.banquet;
      shared.banquets.update(code, { token: reply.token, since, title, expires });
    };
    this.openings = {
      rooms: new Outbox(service, store, "/rooms", { carriedOut: roomOpened, changed }),
      banquets: new Outbox(service, store, "/banquets", { carriedOut: banquetOpened, changed }),
    };
  }

  /** Of the story and of refusals. Setting it also translates the stories that are being kept. */
  get language(): string | undefined {
    return this.service.language;
  }

  set language(tag: string | undefined) {
    if (tag === this.service.language) return;
    this.service.language = tag;
    for (const log of this.shared.narrated) log.languageChanged();
  }

  /** As the option of that name. It is never stored. */
  get openingKey(): string | undefined {
    return this.service.openingKey;
  }

  set openingKey(key: string | undefined) {
    this.service.openingKey = key;
  }

  /** The server's time, as `Date.now()` would give it. */
  now(): number {
    return this.service.now();
  }

  /** Milliseconds until a time such as `turn.deadline`, by the server's clock. */
  msUntil(instant: string): number {
    return Date.parse(instant) - this.now();
  }

  /** Opens a room, of which this device is the host. */
  async openRoom(fields: Schemas["OpenRoomBody"] = {}, options: RoomOptions = {}): Promise<Room> {
    return new Room(this.shared, (await this.open(this.openings.rooms, fields)).room, options);
  }

  /** Opens a banquet, of which this device is the organiser. */
  async openBanquet(
    fields: Schemas["OpenBanquetBody"] = {},
    options: FollowOptions = {},
  ): Promise<Banquet> {
    const { banquet } = await this.open(this.openings.banquets, fields);
    return new Banquet(this.shared, banquet, options);
  }

  /** Follows a room, with any tokens that this device holds for it. The code can be as typed. */
  async room(code: string, options: RoomOptions = {}): Promise<Room> {
    return new Room(this.shared, await this.readRoom(code), options);
  }

  async banquet(code: string, options: FollowOptions = {}): Promise<Banquet> {
    return new Banquet(this.shared, await this.readBanquet(code), options);
  }

  /** Reads a room once: as it is, as of an entry, or as a game ended. */
  async readRoom(code: string, query?: { at?: number; game?: number }): Promise<RoomState> {
    return roomState(await this.readLog("rooms", code, query));
  }

  readBanquet(code: string, query?: { at?: number }): Promise<BanquetState> {
    return this.readLog("banquets", code, query);
  }

  /** Whether this device has taken a seat at a banquet, or opened a guest's personal link. */
  isGuestAt(banquet: string): boolean {
    return Boolean(this.shared.guests.get(banquet).token);
  }

  /**
   * Where this device's guest sits now, and all that they have won. null if it has none.
   * @param banquet Its code, as its state has it.
   * @param personal The token in a guest's personal link, which this device then keeps.
   */
  async evening(banquet: string, personal?: string): Promise<Schemas["Evening"] | null> {
    const { guests } = this.shared;
    const { token, from } = personal ? { token: personal, from: undefined } : guests.get(banquet);
    if (!token) return null;
    try {
      const call = { token, query: { table: from } };
      const evening = await this.service.read<Schemas["Evening"]>(
        `${pathOf("banquets", banquet)}/evening`,
        call,
      );
      if (personal) guests.update(banquet, { token, from, expires: new Date().toISOString() });
      return evening;
    } catch (error) {
      if (personal || !isRefusal(error, "token_invalid")) throw error;
      if (guests.get(banquet).token === token) guests.forget(banquet);
      return null;
    }
  }

  /** The rulesets, and each house rule in words. */
  rulesets(): Promise<Schemas["RulesetList"]> {
    return this.service.read("/rulesets");
  }

  /** How long the game would take in a room that was opened with these fields. */
  forecast(fields: Schemas["OpenRoomBody"]): Promise<Schemas["Forecast"]> {
    return this.service.read("/forecast", { method: "POST", fields });
  }

  /** How many of each prize to buy, and how many tables to set. */
  suggestPrizes(query: {
    players: number;
    minutes: number;
    ruleset?: Schemas["Ruleset"];
  }): Promise<Schemas["Suggestion"]> {
    return this.service.read("/suggestion", { query });
  }

  /** What six dice are worth under a ruleset's usual rules. */
  judge(dice: number[] | string, ruleset?: Schemas["Ruleset"]): Promise<Schemas["Judgement"]> {
    return this.service.read("/judge", { query: { dice: String(dice), ruleset } });
  }

  /** Finds the people in a spreadsheet or in pasted text. `choices` overrule what it proposes. */
  readRoster(
    file: NonNullable<Call["file"]>,
    choices: RosterChoices = {},
  ): Promise<Schemas["RosterReply"]> {
    const charset = typeof file === "string" ? "utf-8" : choices.charset;
    // As text, since a query leaves out `false`.
    const query = { ...choices, charset, fill_down: choices.fill_down?.toString() };
    // The service gives up on a file after 20 s, and says why.
    return this.service.read("/rosters", { method: "POST", file, query, timeoutMs: 30_000 });
  }

  /** Has the service check an export. With `story`, the reply also tells the game in words. */
  verify(
    file: NonNullable<Call["file"]>,
    query: { story?: boolean } = {},
  ): Promise<Schemas["Verification"]> {
    return this.service.read("/verifications", { method: "POST", file, query, timeoutMs: 90_000 });
  }

  /** The rooms that this device has followed, and the banquets that it runs. The latest first. */
  remembered(kind: "rooms" | "banquets"): Remembered[] {
    return this.shared[kind]
      .current()
      .map(({ code, title = null, players = [], table }) => ({ code, title, players, table }));
  }

  /** Settles any openings that a reload left in doubt. Each resolves to the code that it opened. */
  resumeOpenings(kind: "rooms" | "banquets"): Promise<string>[] {
    const replies: Promise<RoomReply | BanquetReply | null>[] = this.openings[kind].resume();
    return replies.map((x) =>
      x.then((reply) => ("room" in reply! ? reply.room : reply!.banquet).code),
    );
  }

  /** Whether an opening is waiting for its reply. */
  get sending(): boolean {
    return Object.values(this.openings).some((outbox) => outbox.sending);
  }

  /** Whether an opening has gone unanswered for long enough to tell the user. */
  get inDoubt(): boolean {
    return Object.values(this.openings).some((outbox) => outbox.inDoubt);
  }

  /** Calls a function whenever `sending` or `inDoubt` may have changed, until the result is called. */
  readonly subscribe = (subscriber: () => void): (() => void) => {
    this.subscribers.add(subscriber);
    return () => void this.subscribers.delete(subscriber);
  };

  /** Makes any opening of this kind that is under way fail with Postponed. */
  postponeOpenings(kind: "rooms" | "banquets"): void {
    this.openings[kind].postpone();
  }

  private async open<Reply>(outbox: Outbox<Reply>, fields: object): Promise<Reply> {
    return (await outbox.sendOrResume({ method: "POST", fields })) as Reply;
  }

  private async readLog<State>(kind: "rooms" | "banquets", code: string, query?: Call["query"]) {
    if (typeof code !== "string") throw new TypeError("Give the code as a string.");
    try {
      return await this.service.read<State>(pathOf(kind, code), { query });
    } catch (error) {
      if (isGone(error)) this.shared[kind].markMissing(code);
      throw error;
    }
  }
}

/** Without a dot or a slash, and in capitals, no text can name another route. */
const pathOf = (kind: string, code: string) =>
  `/${kind}/${encodeURIComponent(code.replace(/[./]/g, "").toUpperCase() || "-")}`;
