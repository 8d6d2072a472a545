/** Where tokens and unanswered commands are kept. `localStorage` is one. */
export interface KeyValueStorage {
  getItem(key: string): string | null | undefined;
  setItem(key: string, value: string): void;
}

/** JSON in a storage, or in memory if there is none or it refuses. */
export class Store {
  private unsaved = new Map<string, string>();

  constructor(
    private namespace: string,
    private given?: KeyValueStorage,
  ) {}

  /** It is read each time, as another tab may have changed it. */
  get<T>(name: string): T | undefined {
    try {
      const text = this.unsaved.get(name) ?? this.storage().getItem(`${this.namespace}.${name}`);
      return JSON.parse(text || "null") ?? undefined;
    } catch {
      return undefined;
    }
  }

  set(name: string, value: unknown): void {
    const text = JSON.stringify(value);
    try {
      this.storage().setItem(`${this.namespace}.${name}`, text);
      this.unsaved.delete(name);
    } catch {
      this.unsaved.set(name, text);
    }
  }

  /** Throws outside a browser, and in one that blocks storage. */
  private storage(): KeyValueStorage {
    return this.given ?? window.localStorage;
  }
}
