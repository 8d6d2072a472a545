/** A small AbortController, as a WeChat mini-program has none. */
export class Abort {
  aborted = false;
  private handlers = new Set<() => void>();

  abort(): void {
    this.aborted = true;
    for (const handler of this.handlers) handler();
    this.handlers.clear();
  }

  /** Returns a function that removes the handler. */
  onAbort(handler: () => void): () => void {
    if (this.aborted) handler();
    else this.handlers.add(handler);
    return () => this.handlers.delete(handler);
  }
}

export type Timer = ReturnType<typeof setTimeout> | undefined;
