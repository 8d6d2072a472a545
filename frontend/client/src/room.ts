import { type StreamQuery, isHidden } from "./connection.js";
import { isRefusal } from "./errors.js";
import { type Alarm, Fairness, type LogCheck } from "./fairness.js";
import type { FollowOptions } from "./followed-log.js";
import { type HeldToken, holderOf } from "./keyring.js";
import { type CommandOptions, Log, type Shared } from "./log.js";
import type { CommandRequest } from "./outbox.js";
import { roomReply, roomState } from "./room-state.js";
import { type Role, RoomTokens } from "./room-tokens.js";
import type { Download } from "./service.js";
import type { Entry, Frame, RoomReply, RoomState, Schemas } from "./types.js";

export interface RoomOptions extends FollowOptions {
  /** Keep `forecast`. */
  forecast?: boolean;
  /** Keep `presence`. */
  presence?: boolean;
}

type Sent = Promise<RoomReply>;
type Options = CommandOptions;
type Newcomer = Omit<Schemas["JoinBody"], "claim">;
type RoomFile = "export" | "scores.csv" | "throws.csv" | "prizes.csv" | "prizes.xlsx";

/** One table. Each command resolves to its reply, by when `state` shows it. */
export class Room extends Log<RoomState, Entry, RoomReply> {
  /** With the option `forecast`: how long the game will take. */
  forecast: Schemas["Forecast"] | null = null;
  /** With the option `presence`: who is connected. null while that is unknown. */
  presence: Schemas["WhoIsHere"] | null = null;
  private readonly roomTokens: RoomTokens;
  private readonly fairness: Fairness;
  /** The player whom the stream counts as present. */
  private announced?: string;

  /** @internal */
  constructor(
    shared: Shared,
    state: RoomState,
    private readonly extras: RoomOptions,
  ) {
    super(shared, "rooms", roomState(state), extras);
    this.roomTokens = new RoomTokens(shared, () => this.state);
    this.fairness = new Fairness(this, shared.witnessed, shared.ownRolls, () => this.notify());
    this.on("entry", (entry) => this.fairness.follow(entry));
    this.on("caughtUp", () => this.announceSeat());
    this.on("caughtUp", () => this.fairness.settle());
    this.follow();
  }

  /** The id of the player whose seat this device holds. With several, the latest. */
  get player(): string | undefined {
    const { seat } = this.roomTokens.stored;
    return seat && holderOf(seat.token);
  }

  /** What this device may do besides play. A banquet's organiser is the `host` of its rooms. */
  get role(): Role | undefined {
    return this.roomTokens.role;
  }

  /** The tokens that this device holds, as for a link to another device. */
  get tokens(): { host?: string; helper?: string; seat?: string; banquet?: string } {
    const { host, helper, seat } = this.roomTokens.stored;
    const banquet = this.roomTokens.ofBanquet;
    return { host: host?.token, helper: helper?.token, seat: seat?.token, banquet };
  }

  /** Whether `claimOwnSeat` is worth offering. */
  get isGuestElsewhere(): boolean {
    return this.roomTokens.fromElsewhere.length > 0;
  }

  /** The first check of the dice or the log that has failed on this device, until it is dismissed. */
  get alarm(): Alarm | null {
    return this.fairness.alarm;
  }

  /** The dice of each online roll that this device made and checked, as in "441256", by its seq. */
  get checkedRolls(): ReadonlyMap<number, string> {
    return this.fairness.rolls;
  }

  /** Reads the whole log, and checks its chain and proofs, and all that this device has seen of it. */
  checkLog(): Promise<LogCheck> {
    return this.fairness.checkLog();
  }

  dismissAlarm(): void {
    this.fairness.dismiss();
  }

  /** The token that a throw or a skip for a player is sent with. */
  tokenFor(player: string | null | undefined, action: "throw" | "skip"): string | undefined {
    const byRole = action === "throw" && this.state.who_rolls === "scorers";
    return byRole ? this.roomTokens.ofRole : this.roomTokens.for(player);
  }

  start(options?: Options): Sent {
    return this.command("POST", "/start", undefined, options);
  }

  /**
   * Throws online dice or, given `dice`, records real ones.
   * It is for the turn in `state` or, under free turns, for `player`, who is this device's by default.
   */
  async roll(fields: Schemas["RollBody"] = {}, options: Options = {}): Sent {
    const guarded = this.guarded(fields, options);
    if (fields.dice != null) return this.useTurn("/rolls", guarded, options);
    if (!options.key) guarded.entropy ??= await this.service.randomHex();
    const { commitment, turn } = this.state;
    // With the caller's own key, this may be a repeat of a roll from before that commitment.
    const isNext = turn !== null && guarded.turn === turn.id;
    const held = options.key ? undefined : { commitment, guarded: isNext };
    return this.useTurn("/rolls", guarded, options, held);
  }

  /** A die left the bowl. */
  void(fields: Schemas["VoidBody"] = {}, options: Options = {}): Sent {
    return this.useTurn("/voids", this.guarded(fields, options), options);
  }

  skip(fields: Schemas["TurnBody"] = {}, options: Options = {}): Sent {
    return this.useTurn("/skips", this.guarded(fields, options), options);
  }

  /** Takes back the last throw in `state`. With `dry_run`, it only says what would change. */
  undo(fields: Partial<Schemas["UndoBody"]> = {}, options?: Options): Sent {
    const { last_throw: thrown, version } = this.state;
    return this.command("POST", "/undo", { throw_seq: thrown?.seq ?? version, ...fields }, options);
  }

  correct(fields: Schemas["CorrectionBody"], options?: Options): Sent {
    return this.command("POST", "/corrections", fields, options);
  }

  give(fields: Schemas["GiftBody"], options?: Options): Sent {
    return this.command("POST", "/gifts", fields, options);
  }

  handOut(fields: Schemas["AwardBody"], options?: Options): Sent {
    return this.command("POST", "/awards", fields, options);
  }

  end(fields: Schemas["EndBody"] = {}, options?: Options): Sent {
    return this.command("POST", "/end", fields, options);
  }

  resume(fields: Schemas["ResumeBody"] = {}, options?: Options): Sent {
    return this.command("POST", "/resume", fields, options);
  }

  rematch(options?: Options): Sent {
    return this.command("POST", "/rematch", undefined, options);
  }

  wakeTimer(options?: Options): Sent {
    return this.command("POST", "/timer/wake", undefined, options);
  }

  changeSettings(fields: Schemas["SettingsBody"], options?: Options): Sent {
    return this.command("PATCH", "", fields, options);
  }

  /** Adds a player, whose seat this device then holds. */
  join(fields: Newcomer, options?: Options): Sent {
    return this.command(
      "POST",
      "/players",
      { ...fields, claim: true },
      options,
      this.sittingDown(),
    );
  }

  /** Adds a player for someone else to claim. */
  addPlayer(fields: Newcomer, options?: Options): Sent {
    return this.command("POST", "/players", { ...fields, claim: false }, options);
  }

  /** Takes a listed player's seat for this device. */
  claimSeat(player: string, options?: Options): Sent {
    return this.command("POST", `/players/${player}/claim`, undefined, options, this.sittingDown());
  }

  /** Claims a seat for another device. The reply's `token` is for its `useToken`. */
  issueSeatToken(player: string, options?: Options): Sent {
    return this.command("POST", `/players/${player}/claim`, undefined, options);
  }

  /** At a banquet, takes the seat that this device's guest was moved to, or has in the final. */
  async claimOwnSeat(): Promise<RoomReply | null> {
    for (const token of this.roomTokens.fromElsewhere) {
      const me = await this.me(token).catch((error) => {
        if (!isRefusal(error, "token_invalid")) throw error;
      });
      if (me?.player) return this.claimSeat(me.player, { token });
    }
    return null;
  }

  releaseSeat(player: string, options?: Options): Sent {
    return this.toSeat("DELETE", player, "/claim", undefined, options);
  }

  changePlayer(player: string, fields: Schemas["PlayerBody"], options?: Options): Sent {
    return this.toSeat("PATCH", player, "", fields, options);
  }

  /** Leaves, or removes a player. */
  leave(player: string, options?: Options): Sent {
    return this.toSeat("DELETE", player, "", undefined, options);
  }

  bringBack(player: string, options?: Options): Sent {
    return this.command("POST", `/players/${player}/return`, undefined, options);
  }

  tickArrival(player: string, arrived = true, options?: Options): Sent {
    return this.command("PUT", `/players/${player}/arrival`, { arrived }, options);
  }

  reorder(players: string[], options?: Options): Sent {
    return this.command("PUT", "/order", { players }, options);
  }

  /** The reply's `token` is for the helper's `useToken`. */
  addHelper(fields: Schemas["HelperBody"], options?: Options): Sent {
    return this.command("POST", "/helpers", fields, options);
  }

  renameHelper(helper: string, label: string | null, options?: Options): Sent {
    return this.command("PATCH", `/helpers/${helper}`, { label }, options);
  }

  /** What six dice would be worth here. */
  judge(dice: number[] | string): Promise<Schemas["Judgement"]> {
    return this.read("/judge", { dice: typeof dice === "string" ? dice : dice.join("") });
  }

  download(file: RoomFile, query?: { game?: number }): Promise<Download> {
    return this.fetchFile(file, query);
  }

  /** For a link. */
  downloadUrl(file: RoomFile, query?: { game?: number }): string {
    return this.service.urlOf(`${this.path}/${file}`, { ...query, lang: this.service.language });
  }

  protected adapt = roomState as (state: unknown) => RoomState;
  protected adaptReply = roomReply;
  protected stateIn = ({ room }: RoomReply) => room;
  protected keys = () => this.roomTokens.all;
  protected renew = (key: HeldToken, since: number) =>
    this.roomTokens.replace(key.token, { ...key, since });
  protected usualToken = () => this.roomTokens.ofRole ?? this.tokens.seat;

  protected keep(key: HeldToken): void {
    this.roomTokens.keep(key);
    this.announceSeat();
  }

  protected drop(token: string): boolean {
    const wasHeld = this.roomTokens.replace(token);
    this.announceSeat();
    return wasHeld;
  }

  protected override changed(): void {
    this.roomTokens.update();
    super.changed();
    this.announceSeat();
    if (this.connection === "live" && this.cursor >= this.state.version) this.fairness.settle();
  }

  protected override carriedOut(reply: RoomReply | null, request: CommandRequest): void {
    super.carriedOut(reply, request);
    if (reply) this.fairness.checkRoll(request, reply);
  }

  protected override storyScope(): { game: number; start: number } {
    const { game, earlier_games: earlier } = this.state;
    return { game, start: earlier[earlier.length - 1]?.version ?? 0 };
  }

  protected override extraQuery(): Partial<StreamQuery> {
    const { forecast, presence } = this.extras;
    this.announced = this.player;
    return { forecast, presence, as: isHidden() ? undefined : this.player };
  }

  protected override receive(frame: Frame): void {
    if (frame.event === "forecast") this.forecast = frame.data;
    if (frame.event === "presence") this.presence = frame.data;
    super.receive(frame);
  }

  protected override interrupted(status: "offline" | "paused"): void {
    this.presence = null;
    super.interrupted(status);
  }

  /** A stream names its player only as it opens, so a change of seat needs a new one. */
  private announceSeat(): void {
    if (this.connection !== "live" || this.player === this.announced) return;
    this.announced = this.player;
    this.reconnect();
  }

  /**
   * The turn's id, or under free turns the player's count of throws, makes a second tap `stale_turn`.
   * With nobody to throw, `version` matches no turn.
   */
  private guarded<Fields extends Schemas["TurnBody"]>(fields: Fields, { key }: Options): Fields {
    const { turn, version, rules, players } = this.state;
    if (!rules.free_turns)
      return key ? fields : { ...fields, turn: fields.turn ?? turn?.id ?? version };
    const player = fields.player ?? this.player;
    const shown = key ? undefined : players.find(({ id }) => id === player)?.throws;
    return { ...fields, player, throws: fields.throws ?? shown };
  }

  private useTurn(
    path: string,
    fields: Schemas["TurnBody"],
    options: Options,
    held?: CommandRequest["held"],
  ): Sent {
    const player = fields.player ?? this.state.turn?.player;
    const token = this.tokenFor(player, path === "/skips" ? "skip" : "throw") ?? null;
    return this.command("POST", path, fields, options, { token, held });
  }

  private toSeat(method: string, player: string, path: string, fields?: object, options?: Options) {
    const needsRole = fields && ("ref" in fields || "group" in fields);
    const token = (needsRole && this.roomTokens.ofRole) || this.roomTokens.for(player);
    return this.command(method, `/players/${player}${path}`, fields, options, { token });
  }

  /** A scorer's token gets no seat, so a scorer sits down as any guest does. */
  private sittingDown() {
    return {
      token: (this.role !== "scorer" && this.roomTokens.ofRole) || null,
      purpose: "seat" as const,
    };
  }
}
