type Handlers<Events> = { [Name in keyof Events]?: Set<(value: Events[Name]) => void> };

/** A listener's error is reported as uncaught, and doesn't stop the others or the stream. */
function call<T>(listener: (value: T) => void, value: T): void {
  try {
    listener(value);
  } catch (error) {
    setTimeout(() => {
      throw error;
    });
  }
}

export abstract class Observable<State, Events> {
  /** It never changes in place. */
  abstract readonly state: State;
  private subscribers = new Set<(state: State) => void>();
  private handlers: Handlers<Events> = {};

  /**
   * Calls a function now, and whenever `state` or any other property changes. Returns a function
   * that stops that. It is bound, so it can be passed to React's `useSyncExternalStore`.
   */
  readonly subscribe = (subscriber: (state: State) => void): (() => void) => {
    // Wrapped, so that a function that subscribes twice must unsubscribe twice.
    const own = (state: State) => subscriber(state);
    this.subscribers.add(own);
    call(own, this.state);
    return () => void this.subscribers.delete(own);
  };

  /** Returns a function that removes the handler. */
  on<Name extends keyof Events>(name: Name, handler: (value: Events[Name]) => void): () => void {
    const handlers = (this.handlers[name] ??= new Set());
    handlers.add(handler);
    return () => void handlers.delete(handler);
  }

  protected emit<Name extends keyof Events>(name: Name, value: Events[Name]): void {
    this.handlers[name]?.forEach((handler) => call(handler, value));
  }

  protected notify(): void {
    this.subscribers.forEach((subscriber) => call(subscriber, this.state));
  }
}
