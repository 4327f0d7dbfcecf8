// Switches ibus to a plain engine while text is typed. An engine such as Hangul would turn the keys into other text.
import { Failure, messageOf } from '../../../failure.ts';
import type { Progress } from '../../../progress.ts';
import { activityOf } from '../../process-activity.ts';
import type { DesktopSettings } from '../../settings.ts';
import { composes, connectIbus, engineOf, IBUS, IBUS_MS, type Ibus } from './ibus.ts';

export class IbusBypass {
  private ibus?: Ibus;

  constructor(
    private readonly env: NodeJS.ProcessEnv,
    private readonly settings: DesktopSettings,
  ) {}

  /** The active engine, if it would change the typed keys. */
  async engineToBypass(): Promise<string | undefined> {
    const ibus = this.settings.REPRISE_IBUS_BYPASS ? await this.connect() : undefined;
    const engine = ibus && (await engineOf(ibus));
    return composes(engine) && engine !== this.settings.REPRISE_IBUS_ENGINE ? engine : undefined;
  }

  async switchToPlainEngine(): Promise<void> {
    const engine = this.settings.REPRISE_IBUS_ENGINE;
    await this.switchTo(engine).catch((error) => {
      throw new Failure(
        'desktop_unavailable',
        `ibus would not switch to ${engine} (see REPRISE_IBUS_ENGINE): ${messageOf(error)}`,
      );
    });
  }

  /** Waits until ibus has passed on the keys that apps gave it. */
  async drained(progress: Progress): Promise<void> {
    const { ibus } = this;
    if (ibus) await engineOf(ibus);
    for (let activity: string | undefined = 'busy'; ibus?.pid && !progress.expired; await progress.sleep(3)) {
      const before: string | undefined = activity;
      activity = activityOf(ibus.pid);
      if (activity !== 'busy' && activity === before) return;
    }
  }

  async switchTo(engine: string): Promise<void> {
    const ibus = await this.connect();
    await ibus?.bus.call({ ...IBUS, member: 'SetGlobalEngine', signature: 's', body: [engine] }, IBUS_MS);
  }

  close(): void {
    this.ibus?.bus.close();
  }

  private async connect(): Promise<Ibus | undefined> {
    if (!this.ibus || this.ibus.bus.closed) this.ibus = await connectIbus(this.env);
    return this.ibus;
  }
}
