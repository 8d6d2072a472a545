// What this device can vouch for in a room: its own rolls, and that the log only ever grows.
import type { Command } from "./delivery.js";
import { NoAnswer, Refusal, isRefusal } from "./errors.js";
import type { Keyring, Visited } from "./keyring.js";
import { type Checkpoint, type Failure, START, advance, isSeedOf, rollFailure } from "./proofs.js";
import { roomState } from "./room-state.js";
import type { Entry, RoomReply, RoomState, Schemas } from "./types.js";

const KEPT_ROLLS = 1000;

export interface Alarm {
  failure: Failure;
  /** The entry at which it showed. */
  seq: number;
  /** What this device held and sent, and what the server then said. Save it as JSON. */
  evidence: object;
}

export interface LogCheck {
  entries: Entry[];
  /** How many online rolls were worked out again. */
  proofs: number;
  /** null if everything holds. */
  alarm: Alarm | null;
}

export interface Witnessed extends Visited {
  checkpoint?: Checkpoint;
  alarm?: Alarm | null;
}

export interface OwnRolls extends Visited {
  /** The seq and the dice of each, oldest first. */
  rolls?: [number, string][];
}

interface Followed {
  code: string;
  state: RoomState;
  readEntries(after?: number): Promise<Entry[]>;
}

const checkpointOf = ({ version, hash, commitment }: Checkpoint) => ({ version, hash, commitment });

export class Fairness {
  alarm: Alarm | null;
  rolls: Map<number, string>;
  /** Every entry from the first that this device saw, up to here, has been checked. */
  private checkpoint: Checkpoint;
  private catchingUp = false;

  constructor(
    private room: Followed,
    // Kept apart, as the first is written after every command and the second can be large.
    private witnessed: Keyring<Witnessed>,
    private ownRolls: Keyring<OwnRolls>,
    private notify: () => void,
  ) {
    const { checkpoint, alarm } = witnessed.get(room.code);
    this.checkpoint = checkpoint ?? checkpointOf(room.state);
    this.alarm = alarm ?? null;
    this.rolls = new Map(ownRolls.get(room.code).rolls);
    if (!checkpoint) this.save({ checkpoint: this.checkpoint });
  }

  /** Checks the reply to an online roll against what was held and sent beforehand. */
  checkRoll({ fields, seen, held }: Pick<Command, "fields" | "seen" | "held">, reply: RoomReply) {
    if (!held) return;
    const [entry] = reply.entries;
    const roll = entry?.event.type === "RollRecorded" ? entry.event : undefined;
    const { entropy } = fields as Schemas["RollBody"];
    const { last_throw: shown } = roomState(reply.room);
    const seq = entry?.seq ?? reply.room.version;
    const fail = (failure: Failure) => {
      if (this.alarm?.seq === seq) this.alarm = null; // The roller has more evidence than a watcher.
      this.raise(failure, seq, { seen, ...held, fields, entry, shown });
    };
    if (!entry || !roll?.proof) return fail("seed");
    if (roll.proof.entropy !== (entropy ?? "")) return fail("entropy");
    // Another roll may have used that seed first. This one is then checked only as others' are.
    const mayBeOvertaken = !held.guarded && entry.seq > seen!.version + 1;
    if (mayBeOvertaken && !isSeedOf(held.commitment, roll.proof.seed)) return;
    const failure = rollFailure(roll, held.commitment);
    if (failure) return fail(failure);
    const dice = roll.dice.join("");
    if (shown?.seq === entry.seq && diceOf(shown) !== dice) return fail("dice");
    // Another tab may have rolled too.
    const { rolls = [] } = this.ownRolls.get(this.room.code);
    this.saveRolls([...rolls, [entry.seq, dice]]);
  }

  /** Call this with each entry, in order. */
  follow(entry: Entry): void {
    if (entry.seq !== this.checkpoint.version + 1) return;
    const next = this.check(this.checkpoint, entry);
    if (typeof next !== "string") this.checkpoint = next;
    else if (next !== "chain") this.raise(next, entry.seq, { seen: this.checkpoint, entry });
    // A break in the chain is left for `settle`, which asks the server for its side first.
  }

  /** Call this once the entries have reached the state. It reads any that this device missed. */
  async settle(): Promise<void> {
    if (this.checkpoint.hash === this.room.state.hash) return this.saveCheckpoint();
    if (this.catchingUp) return;
    this.catchingUp = true;
    try {
      await this.catchUp();
    } catch (error) {
      if (!(error instanceof NoAnswer || error instanceof Refusal)) throw error;
    } finally {
      this.catchingUp = false;
    }
  }

  async checkLog(): Promise<LogCheck> {
    const seen = [this.checkpoint, checkpointOf(this.room.state)];
    const rolls = [...this.rolls.keys()];
    const entries = await this.room.readEntries();
    const reached = this.checkAll(START, entries);
    const lostRoll = rolls.find((seq) => seq > entries.length);
    if (reached && lostRoll) this.raise("history", lostRoll, { reached });
    else if (reached) seen.every((head) => this.require(head, entries));
    const proofs = entries.filter(({ event }) => event.type === "RollRecorded" && event.proof);
    return { entries, proofs: reached ? proofs.length : 0, alarm: this.alarm };
  }

  dismiss(): void {
    this.save({ alarm: (this.alarm = null) });
    this.notify();
  }

  private async catchUp(): Promise<void> {
    const [seen, shown] = [this.checkpoint, checkpointOf(this.room.state)];
    const entries = await this.room.readEntries(seen.version - 1).catch((error) => {
      if (isRefusal(error, "cursor_ahead")) return [];
      throw error;
    });
    if (seen !== this.checkpoint || !this.require(seen, entries)) return;
    if (shown.version >= seen.version && !this.require(shown, entries)) return;
    this.checkpoint = this.checkAll(seen, entries.slice(1)) ?? this.checkpoint;
    this.saveCheckpoint();
  }

  /** Raises the alarm and returns false, unless the entries have a hash that this device saw. */
  private require(seen: Checkpoint, entries: Entry[]): boolean {
    const found = entries.find(({ seq }) => seq === seen.version);
    if (found?.hash !== seen.hash) this.raise("history", seen.version, { seen, found });
    return found?.hash === seen.hash;
  }

  /** Returns where the entries lead, or raises the alarm and returns null. */
  private checkAll(from: Checkpoint, entries: Entry[]): Checkpoint | null {
    for (const entry of entries) {
      const next = this.check(from, entry);
      if (typeof next === "string") {
        this.raise(next, entry.seq, { seen: from, entry });
        return null;
      }
      from = next;
    }
    return from;
  }

  private check(from: Checkpoint, entry: Entry): Checkpoint | Failure {
    const { event } = entry;
    // Only real dice can be corrected.
    if (event.type === "ThrowCorrected" && this.rolls.has(event.throw_seq)) return "dice";
    const own = this.rolls.get(entry.seq);
    return own && own !== diceOf(entry) ? "history" : advance(from, entry);
  }

  /** The first alarm stays until it is dismissed. Checking then starts afresh from the present. */
  private raise(failure: Failure, seq: number, evidence: object): void {
    const { id: room } = this.room.state;
    const at = new Date().toISOString();
    this.alarm ??= { failure, seq, evidence: { room, at, ...evidence, ownRolls: [...this.rolls] } };
    this.checkpoint = checkpointOf(this.room.state);
    if (failure === "history") this.saveRolls([]);
    this.save({ alarm: this.alarm, checkpoint: this.checkpoint });
    this.notify();
  }

  /** Another tab may be further on. */
  private saveCheckpoint(): void {
    const { checkpoint } = this;
    const stored = this.witnessed.get(this.room.code).checkpoint;
    if (checkpoint.version > (stored?.version ?? 0)) this.save({ checkpoint });
  }

  private save(change: Witnessed): void {
    this.witnessed.update(this.room.code, { ...change, expires: this.room.state.expires_at });
  }

  private saveRolls(all: [number, string][]): void {
    const rolls = all.slice(-KEPT_ROLLS);
    this.rolls = new Map(rolls);
    this.ownRolls.update(this.room.code, { rolls, expires: this.room.state.expires_at });
  }
}

const diceOf = ({ event }: Entry) => (event.type === "RollRecorded" ? event.dice.join("") : "");
