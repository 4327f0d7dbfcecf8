// The watches of one display. The extension has one switch for each kind, so it is on while any of them is open.
import type { InputEvent, InputSource, InputWatch, Intervention, Unsubscribe } from '../../ports/display.ts';
import { ignoreUnavailable, type ShellConnection } from '../connection.ts';
import { EventDecoder } from './event-decoder.ts';

export class Watches {
  readonly #open = { record: 0, watchPerson: 0 };

  constructor(
    private readonly shell: ShellConnection,
    private readonly env: NodeJS.ProcessEnv,
  ) {}

  input(listener: (event: InputEvent) => void, from: InputSource): Promise<InputWatch> {
    const decoder = new EventDecoder(this.env);
    const stop = this.shell.on('input', ({ event }) => {
      if (from === 'anyone' || event.byAgent) for (const decoded of decoder.decode(event)) listener(decoded);
    });
    return this.#watch('record', () => {
      stop();
      for (const text of decoder.takeUnfinished()) listener(text);
    });
  }

  /** The extension does not say which key it was. Any key stops a run here, because the pointer is always shared. */
  person(listener: (intervention: Intervention) => void): Promise<InputWatch> {
    return this.#watch(
      'watchPerson',
      this.shell.on('intervened', () => listener({ stopKey: false })),
    );
  }

  async #watch(kind: 'record' | 'watchPerson', stop: Unsubscribe): Promise<InputWatch> {
    let closed: Promise<void> | undefined;
    const close = async () => {
      const last = --this.#open[kind] === 0;
      await (last ? this.shell.call(kind, { on: false }) : this.shell.call('sync')).catch(ignoreUnavailable);
      stop();
    };
    this.#open[kind]++;
    await this.shell.call(kind, { on: true }).catch(async (error: unknown) => {
      await close();
      throw error;
    });
    return { close: () => (closed ??= close()) };
  }
}
