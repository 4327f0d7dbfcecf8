// An agent's pointer and keyboard. Its own pair lasts; the shared one is borrowed for a call, so that runs get their turn.
import type { Button } from '@reprise/schema';
import type { Display, Input } from '../desktop/ports/display.ts';
import { Failure } from '../failure.ts';

const LONGEST_HOLD_MS = 30_000;

export class AgentInput {
  /** Why the pointer is shared, if it is. */
  sharedBecause?: string;
  #input?: Input;
  readonly #held = new Set<Button>();
  #timer?: NodeJS.Timeout;

  constructor(
    private readonly display: Display,
    private readonly name: string,
    pointer: 'own' | 'shared',
  ) {
    if (pointer === 'shared') this.sharedBecause = 'REPRISE_AGENT_POINTER is set to shared';
  }

  /** `undefined` where the pointer is shared. */
  async own(): Promise<Input | undefined> {
    if (this.sharedBecause) return undefined;
    try {
      this.#input ??= await this.display.openInput({ pointer: 'own', name: this.name });
      return this.#input;
    } catch (error) {
      if (!(error instanceof Failure) || error.code !== 'pointer_unavailable') throw error;
      this.sharedBecause = error.message;
      return undefined;
    }
  }

  async input(): Promise<Input> {
    const own = await this.own();
    this.#input ??= await this.display.openInput({ pointer: 'shared' });
    return own ?? this.#input;
  }

  async button(button: Button, down: boolean): Promise<void> {
    await (await this.input()).button(button, down);
    this.#held[down ? 'add' : 'delete'](button);
    clearTimeout(this.#timer);
    if (this.#held.size) this.#timer = setTimeout(() => this.#letGo().catch(() => {}), LONGEST_HOLD_MS).unref();
  }

  async landMarker(): Promise<void> {
    await this.#input?.landMarker();
  }

  /** Ends a call. */
  async rest(): Promise<void> {
    if (this.sharedBecause && !this.#held.size) await this.close();
  }

  async close(): Promise<void> {
    const input = this.#input;
    this.#input = undefined;
    this.#held.clear();
    clearTimeout(this.#timer);
    await input?.close();
  }

  async #letGo(): Promise<void> {
    // Closing lets go too, and cancels a drag where the desktop can.
    if (this.sharedBecause) return this.close();
    for (const button of [...this.#held]) await this.button(button, false);
  }
}
