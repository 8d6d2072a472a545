// The tokens that this device holds, for each room and banquet that it has been in.
import type { Store } from "./storage.js";

/** A room's life is extended by play that this device may not have seen. */
const KEPT_PAST_EXPIRY_MS = 90 * 24 * 3600 * 1000;

export interface HeldToken {
  token: string;
  /** A version of the log at which the token worked. Only later entries can revoke it. */
  since: number;
}

export interface Table {
  id: string;
  title: string | null;
  banquet: string | null;
}

export interface Visited {
  title?: string | null;
  players?: string[];
  table?: Table;
  expires?: string;
  /** The service knew no such code. The tokens stay, in case it is restored from a backup. */
  missing?: boolean;
}

export interface RoomKeys extends Visited {
  host?: HeldToken;
  helper?: HeldToken;
  /** The latest seat that was taken here. */
  seat?: HeldToken;
  earlierSeats?: HeldToken[];
  /** The code of the room's banquet. */
  banquet?: string;
}

export type BanquetKeys = Visited & Partial<HeldToken>;

/** What identifies this device's owner at a banquet, wherever they are moved. */
export interface GuestKey extends Visited {
  /** Their personal token, or that of the latest seat that they took at a table. */
  token?: string;
  /** For a seat's token, its table. */
  from?: string;
}

/** "host", or the id of a helper or a player. */
export const holderOf = (token: string): string => token.split("_")[0] ?? "";

/** Every entry moves a log's expiry, which isn't worth storing until it is in another hour. */
export const sameHour = (stored: string | undefined, instant: string): boolean =>
  stored?.slice(0, 13) === instant.slice(0, 13);

export class Keyring<Keys extends Visited> {
  constructor(
    private store: Store,
    private name: string,
  ) {}

  all(): Record<string, Keys> {
    return this.store.get(this.name) ?? {};
  }

  get(code: string): Partial<Keys> {
    return this.all()[code] ?? {};
  }

  update(code: string, change: Partial<Keys>): void {
    const all = this.all();
    const kept = Object.entries(all).filter(
      ([, { expires = "" }]) => Date.parse(expires) + KEPT_PAST_EXPIRY_MS > Date.now(),
    );
    this.store.set(this.name, { ...Object.fromEntries(kept), [code]: { ...all[code], ...change } });
  }

  forget(code: string): void {
    this.store.set(this.name, { ...this.all(), [code]: undefined });
  }

  markMissing(code: string): void {
    if (this.all()[code]) this.update(code, { missing: true } as Partial<Keys>);
  }

  /** Those that should still exist, the latest to expire first. */
  current(): (Keys & { code: string })[] {
    return Object.entries(this.all())
      .map(([code, keys]) => ({ ...keys, code }))
      .filter(({ expires = "", missing }) => !missing && Date.parse(expires) > Date.now())
      .sort((a, b) => String(b.expires).localeCompare(String(a.expires)));
  }
}
