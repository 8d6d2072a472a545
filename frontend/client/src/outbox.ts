// Stores each command before it is sent, so that one in doubt is still settled after a reload.
import { type Command, Delivery } from "./delivery.js";
import { NeverArrived, NoAnswer, Postponed } from "./errors.js";
import type { Service } from "./service.js";
import type { Store } from "./storage.js";

/** Longer than a room lasts without play. */
const KEPT_FOR_MS = 30 * 24 * 3600 * 1000;

export type CommandRequest = Omit<Command, "key" | "log" | "sentAt">;

export interface Recipient<Reply> {
  /** Called before the command is forgotten, so that the reply's token is never lost. */
  carriedOut(reply: Reply | null, command: Command): void;
  changed(): void;
}

/** The commands for one room or banquet, or for opening them. */
export class Outbox<Reply> {
  private deliveries = new Set<Delivery<Reply>>();
  private resumed = new Map<Command, Promise<Reply | null>>();
  private closed = false;

  constructor(
    private service: Service,
    private store: Store,
    private log: string,
    private recipient: Recipient<Reply>,
  ) {}

  get sending(): boolean {
    return this.deliveries.size > 0;
  }

  /** Whether a command has gone unanswered for long enough to tell the user. */
  get inDoubt(): boolean {
    return [...this.deliveries].some(({ failures }) => failures > 1);
  }

  isSending(path: string): boolean {
    return [...this.deliveries].some(({ command }) => command.path === path);
  }

  /** `earlier` is the same command in doubt, whose key is then used again. */
  async send(request: CommandRequest, earlier?: Command): Promise<Reply | null> {
    const key = earlier?.key ?? (await this.service.randomHex());
    if (this.closed) throw new NeverArrived("This room or banquet has been closed.");
    const command = { ...request, key, log: this.log, sentAt: Date.now() };
    this.save(command);
    return this.deliver(command, earlier ? 1 : 0);
  }

  /** As `send`, but a command in doubt that has the same fields counts as this one. */
  sendOrResume(request: CommandRequest): Promise<Reply | null> {
    const isSame = ({ fields }: Command) =>
      JSON.stringify(fields) === JSON.stringify(request.fields);
    const [, reply] = [...this.resumed].find(([command]) => isSame(command)) ?? [];
    if (!reply) return this.send(request, this.unsettled().find(isSame));
    return reply.catch((error) => {
      if (error instanceof NeverArrived) return this.send(request);
      throw error;
    });
  }

  /** Takes up the commands that an earlier visit left in doubt, or that were given up on. */
  resume(which: (command: Command) => unknown = () => true): Promise<Reply | null>[] {
    return this.unsettled()
      .filter(which)
      .map((command) => {
        const reply = this.deliver(command, 1).finally(() => this.resumed.delete(command));
        this.resumed.set(command, reply);
        return reply;
      });
  }

  hear(version: number): void {
    for (const delivery of this.deliveries) delivery.hear(version);
  }

  /** Also refuses any later command. */
  close(): void {
    this.closed = true;
    this.postpone();
  }

  postpone(): void {
    for (const delivery of this.deliveries) delivery.postpone();
  }

  private async deliver(command: Command, failures: number): Promise<Reply | null> {
    const { recipient } = this;
    const delivery = new Delivery<Reply>(this.service, command, failures, recipient.changed);
    this.deliveries.add(delivery);
    recipient.changed();
    try {
      const reply = await delivery.reply.finally(() => this.deliveries.delete(delivery));
      recipient.carriedOut(reply, command);
      this.forget(command);
      return reply;
    } catch (error) {
      if (error instanceof NoAnswer) this.save({ ...command, abandoned: true });
      else if (!(error instanceof Postponed)) this.forget(command);
      throw error;
    } finally {
      recipient.changed();
    }
  }

  private stored(): Command[] {
    return this.store.get<Command[]>("outbox") ?? [];
  }

  private unsettled(): Command[] {
    const underWay = [...this.deliveries].map(({ command }) => command.key);
    return this.stored().filter(({ log, key }) => log === this.log && !underWay.includes(key));
  }

  private save(command: Command): void {
    this.store.set("outbox", [...this.allBut(command), command]);
  }

  private forget(command: Command): void {
    this.store.set("outbox", this.allBut(command));
  }

  private allBut({ key }: Command): Command[] {
    return this.stored().filter((x) => x.key !== key && x.sentAt + KEPT_FOR_MS > Date.now());
  }
}
