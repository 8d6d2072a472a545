import type { RoomReply, RoomState, Schemas } from "./types.js";

/** Applies any correction to the last throw, so that nobody draws its old dice by mistake. */
export function roomState(room: Schemas["Room"] | RoomState): RoomState {
  const { last_throw: thrown, last_throw_counts_as: countsAs } = room;
  if (!countsAs || thrown?.event.type !== "RollRecorded") return room;
  const { dice, hand, rank, won, missed } = countsAs;
  const event = { ...thrown.event, dice, hand, rank, won, missed };
  return { ...room, last_throw: { ...thrown, event, recorded: thrown.event } };
}

export const roomReply = (reply: RoomReply): RoomReply => ({
  ...reply,
  room: roomState(reply.room),
  preview: reply.preview && roomState(reply.preview),
});
