export { Bobing, type Remembered, type RosterChoices } from "./bobing.js";
export { NeverArrived, NoAnswer, Postponed, Refusal, isRefusal } from "./errors.js";
export { holderOf } from "./keyring.js";
export { fetchTransport } from "./transport.js";

export type { Banquet } from "./banquet.js";
export type { Alarm, LogCheck } from "./fairness.js";
export type { ConnectionStatus, FollowOptions, GoneReason } from "./followed-log.js";
export type { CommandOptions } from "./log.js";
export type { Room, RoomOptions } from "./room.js";
export type { Download, Options } from "./service.js";
export type { KeyValueStorage } from "./storage.js";
export type { HttpRequest, HttpResponse, Transport } from "./transport.js";
export type { BanquetEntry, BanquetReply, BanquetState, Entry, Problem } from "./types.js";
export type { RoomReply, RoomState, Schemas, StoryLine } from "./types.js";
