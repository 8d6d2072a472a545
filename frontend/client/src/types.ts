// Short names for the types that are generated from the OpenAPI document.
import type { components } from "./schema.js";

/** Every schema of the API, by its name in the OpenAPI document. */
export type Schemas = components["schemas"];

export type Entry = Schemas["Entry"];
export type BanquetEntry = Schemas["BanquetEntry"];
export type BanquetState = Schemas["Banquet"];
export type BanquetReply = Schemas["BanquetReply"];
export type Problem = Schemas["Problem"];
export type StoryLine = Schemas["StoryLine"];
export type StoryPage = Schemas["StoryPage"];

/** A room as the API gives it, except that `last_throw` has any correction applied. */
export interface RoomState extends Omit<Schemas["Room"], "last_throw"> {
  /** If a correction has changed what it counts as, `recorded` is its event as the log has it. */
  last_throw: (Entry & { recorded?: Schemas["RollRecorded"] }) | null;
}

export interface RoomReply extends Omit<Schemas["Reply"], "room" | "preview"> {
  room: RoomState;
  preview: RoomState | null;
}

/** What the states of rooms and banquets have in common. */
export type AnyState = Pick<BanquetState, "code" | "title" | "version" | "hash" | "expires_at">;
export type AnyEntry = Entry | BanquetEntry;
export type AnyReply = { entries: AnyEntry[]; token: string | null };
export type Frame = Schemas["Frame"] | Schemas["BanquetFrame"];

export type Head = Pick<AnyState, "version" | "hash">;
export type Query = Record<string, string | number | boolean | null | undefined>;
