import { language } from "../words/language.js";
import { BackgroundRead } from "./background-read.js";

/** @import { Room } from "bobing-client" */

/** @param {V1.StoryLine[]} lines @returns {V1.StoryLine[][]} the lines of each command */
export function byCommand(lines) {
  /** @type {Map<number, V1.StoryLine[]>} */
  const commands = new Map();
  for (const line of lines) commands.set(line.seq, [...(commands.get(line.seq) ?? []), line]);
  return [...commands.values()];
}

/**
 * The story of an earlier game. Views call the result each time they are drawn, and it is read if it
 * is missing in their language.
 * @param {Room} log @param {number} game
 */
export function earlierStory(log, game) {
  const reading = new BackgroundRead();
  /** @type {{ spoken: string, lines: V1.StoryLine[] }} */
  let known = { spoken: "", lines: [] };
  return () => {
    const spoken = language;
    if (known.spoken !== spoken) {
      reading.start(async () => (known = { spoken, lines: await log.readStory({ game }) }));
    }
    return known.lines;
  };
}
