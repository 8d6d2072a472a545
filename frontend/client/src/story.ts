// A log in words: the lines before a cursor are read once, and the rest come as frames.
import type { Query, StoryLine, StoryPage } from "./types.js";

const MOST_IN_A_PAGE = 1000;

export type ReadPage = (query: Query) => Promise<StoryPage>;

/** Reads up to `count` lines from before a seq, or `now`. */
export async function readBackwards(
  read: ReadPage,
  before: number | "now" | null,
  count = Infinity,
): Promise<StoryLine[]> {
  let lines: StoryLine[] = [];
  while (before !== null && lines.length < count) {
    const page = await read({ before, limit: Math.min(count, MOST_IN_A_PAGE) });
    [lines, before] = [[...page.lines, ...lines], page.previous];
  }
  return lines.slice(-count);
}

export class Story {
  /** Every command that starts at or before this seq has been told, or is in `earlier`. */
  next: number;
  /** null until they have been read. */
  private earlier: StoryLine[] | null;
  private later: StoryLine[] = [];
  private reading = false;

  /** `start` is the version after which the story begins, and `cursor` that of the stream. */
  constructor(
    private read: ReadPage,
    private count: number,
    start: number,
    private cursor: number,
  ) {
    this.next = cursor;
    this.earlier = cursor > start ? null : [];
  }

  /** null while its beginning is missing. */
  get lines(): StoryLine[] | null {
    if (!this.earlier) return null;
    const lines = [...this.earlier, ...this.later].slice(-this.count);
    const undone = new Set(lines.map(({ kind, target }) => kind === "undo" && target));
    return lines.map((line) => (undone.has(line.seq) ? { ...line, undone: true } : line));
  }

  add({ lines, next }: StoryPage): void {
    const fresh = lines.filter(({ seq }) => seq > this.next);
    this.later = [...this.later, ...fresh].slice(-this.count);
    this.next = Math.max(this.next, next);
  }

  /** Returns whether it read anything. After a failure, it can be called again. */
  async readEarlier(): Promise<boolean> {
    if (this.earlier || this.reading) return false;
    this.reading = true;
    this.earlier = await readBackwards(this.read, this.cursor + 1, this.count).catch(() => null);
    this.reading = false;
    return this.earlier !== null;
  }
}
