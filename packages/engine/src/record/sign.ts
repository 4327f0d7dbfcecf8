// What the sign on the screen says during a recording.

import { MARK_KEYS, type Point } from '@reprise/schema';
import type { Display, Sign } from '../desktop/ports/display.ts';
import { messageOf } from '../failure.ts';

const lastKeyOf = (chord: string) => chord.split('+').at(-1);
const HINT = `Ctrl+Shift+${lastKeyOf(MARK_KEYS.expect)} expect, ${lastKeyOf(MARK_KEYS.read)} read, ${lastKeyOf(MARK_KEYS.pause)} pause`;

export class RecordingSign {
  #isPaused = false;

  private constructor(
    private readonly sign: Sign | undefined,
    private readonly hint: string,
  ) {}

  /** A recording goes on without its sign. An agent presses no hotkeys, so they stay with the person's apps. */
  static async open(display: Display, takesHotkeys: boolean, warn: (message: string) => void): Promise<RecordingSign> {
    const sign = await display.showSign?.(takesHotkeys ? Object.values(MARK_KEYS) : []).catch((error: unknown) => {
      warn(`The sign that shows the recording cannot be shown: ${messageOf(error)}`);
      return undefined;
    });
    for (const chord of sign?.takenKeys ?? []) warn(`Another program has the hotkey ${chord}, and will act on it too`);
    return new RecordingSign(sign, takesHotkeys ? HINT : 'What an agent does');
  }

  /** Without words, it names the hotkeys. */
  say(understood = this.hint): void {
    if (!this.#isPaused) this.sign?.say({ title: 'Recording', detail: understood, isLive: true });
  }

  setPaused(isPaused: boolean): void {
    this.#isPaused = isPaused;
    if (!isPaused) this.say();
    else this.sign?.say({ title: 'Paused', detail: `Ctrl+Shift+${lastKeyOf(MARK_KEYS.pause)} goes on`, isLive: false });
  }

  async pointer(): Promise<Point | undefined> {
    return this.sign?.pointer();
  }

  async close(): Promise<void> {
    await this.sign?.close().catch(() => {});
  }
}
