// One connection at a time has the pointer and keyboard. However it ends, the person gets them back as they were.
import type { Client } from './client.ts';
import { Refusal } from './protocol.ts';
import { TypingLayout } from './typing-layout.ts';
import { VirtualDevices } from './virtual-devices.ts';

export class InputLease {
  readonly devices = new VirtualDevices();
  readonly layout = new TypingLayout(this.devices);
  /** Who has the input or, once it is released, who had it last and so sent any events that are still on their way. */
  lastHolder?: Client;
  #held = false;

  take(client: Client): boolean {
    if (this.#held || this.devices.isReleasing || !client.isOpen) return false;
    this.#held = true;
    this.lastHolder = client;
    return true;
  }

  isHeldBy(client: Client): boolean {
    return this.#held && this.lastHolder === client;
  }

  /** Returns itself, so that each use can start with this check. */
  heldBy(client: Client): this {
    if (!this.isHeldBy(client)) throw new Refusal('refused', 'This connection has not taken the input');
    return this;
  }

  async release(client: Client): Promise<void> {
    if (!this.isHeldBy(client)) return;
    this.#held = false;
    await this.undoChanges();
  }

  async undoChanges(): Promise<void> {
    await Promise.all([this.devices.releaseAll(), this.layout.restore()]);
  }
}
