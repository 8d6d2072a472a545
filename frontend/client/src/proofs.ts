// A log's hash chain and its dice proofs, worked out on this device. See docs/log-format.md.
// A page on plain http has no `crypto.subtle`.
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import type { Entry, Schemas } from "./types.js";

/** The largest multiple of 6 that a byte can hold. */
const UNBIASED_BELOW = 252;

/** Where a log stood, with the commitment to the seed of its next online roll. */
export interface Checkpoint {
  version: number;
  hash: string;
  commitment: string;
}

/**
 * What failed. The `seed` is not the one that was committed to, the `entropy` is not this device's,
 * or the `dice` don't follow from the two. An entry breaks the `chain` of hashes, or the `history`
 * no longer has what this device saw.
 */
export type Failure = "seed" | "entropy" | "dice" | "chain" | "history";

export const START: Checkpoint = { version: 0, hash: "", commitment: "" };

/** A mini-program has no TextEncoder. */
const utf8 = (text: string) =>
  Uint8Array.from(unescape(encodeURIComponent(text)), (byte) => byte.charCodeAt(0));

/** RFC 8785, for what entries hold: no fractions, and only ASCII in keys. */
function canonical(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  if (!value || typeof value !== "object") return JSON.stringify(value);
  const fields = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return `{${fields.map(([name, x]) => `${JSON.stringify(name)}:${canonical(x)}`)}}`;
}

export const isSeedOf = (commitment: string, seed: string): boolean =>
  /^[0-9a-f]{64}$/.test(seed) && bytesToHex(sha256(hexToBytes(seed))) === commitment;

function diceFrom({ seed, entropy }: Schemas["Proof"]): number[] {
  const dice: number[] = [];
  for (let block = 0; dice.length < 6; block++) {
    for (const byte of hmac(sha256, hexToBytes(seed), utf8(`${block}:${entropy}`))) {
      if (byte < UNBIASED_BELOW) dice.push((byte % 6) + 1);
    }
  }
  return dice.slice(0, 6);
}

export function rollFailure(roll: Schemas["RollRecorded"], commitment: string): Failure | null {
  if (!roll.proof || !isSeedOf(commitment, roll.proof.seed)) return "seed";
  return String(diceFrom(roll.proof)) === String(roll.dice) ? null : "dice";
}

/** Returns where the log stands after its next entry, or what is wrong with that entry. */
export function advance(from: Checkpoint, entry: Entry): Checkpoint | Failure {
  const { hash, ...content } = entry;
  const expected = bytesToHex(sha256(utf8(from.hash + canonical(content))));
  if (entry.seq !== from.version + 1 || hash !== expected) return "chain";
  const { event } = entry;
  const next = { ...from, version: entry.seq, hash };
  if (event.type === "RoomOpened" && from === START)
    return { ...next, commitment: event.commitment };
  if (event.type !== "RollRecorded" || event.source === "real") return next;
  return (
    rollFailure(event, from.commitment) ?? { ...next, commitment: event.proof!.next_commitment }
  );
}
