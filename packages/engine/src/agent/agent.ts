// One agent at one desktop. MCP and the REST route both call its tools.
import type { ToolAnswer } from '@reprise/schema';
import { NoAnswer } from '../desktop/dbus.ts';
import { openDesktop } from '../desktop/desktop.ts';
import { readDesktopSettings } from '../desktop/settings.ts';
import { recoverInput } from '../desktop/x11/recover.ts';
import { Failure } from '../failure.ts';
import { Progress } from '../progress.ts';
import { DESKTOP_TOOLS, LONGEST_CALL_MS, parseArguments, type ToolName } from './catalogue.ts';
import { TOOLS, type Tool, wholeScreenshot } from './tools.ts';
import { Workbench } from './workbench.ts';

export interface AgentOptions {
  /** The desktop's variables and Reprise's settings. It is asked again when the desktop was lost. */
  env(): Promise<NodeJS.ProcessEnv>;
  /** For the marker's tag. */
  name(): string;
}

export class Agent {
  #bench?: Workbench;
  #queue: Promise<unknown> = Promise.resolve();
  readonly #closing = new AbortController();

  constructor(private readonly options: AgentOptions) {}

  /** Calls run one at a time, in their order. What can be explained is thrown as a `Failure`. */
  async call(name: ToolName, given: unknown, signal?: AbortSignal): Promise<ToolAnswer> {
    const args = parseArguments(DESKTOP_TOOLS[name].input, given);
    const stop = new AbortController();
    const signals = [this.#closing.signal, ...(signal ? [signal] : [])];
    const abort = () => stop.abort(new Failure('cancelled', 'The call was cancelled'));
    for (const it of signals) it.aborted ? abort() : it.addEventListener('abort', abort);
    // The time spent in the queue counts, so that no call acts long after its caller has given up.
    const progress = new Progress(LONGEST_CALL_MS, stop.signal);
    const answer = this.#queue.then(() => this.#run(progress, name, args));
    this.#queue = answer.catch(() => {});
    return answer.finally(() => {
      for (const it of signals) it.removeEventListener('abort', abort);
    });
  }

  /** Takes the agent's pointer off the desktop. A later call makes a new one. */
  leave(): Promise<void> {
    const left = this.#queue.then(async () => {
      const bench = this.#bench;
      this.#bench = undefined;
      await bench?.hands.close();
      await bench?.desktop.close();
    });
    this.#queue = left.catch(() => {});
    return left;
  }

  close(): Promise<void> {
    this.#closing.abort();
    return this.leave();
  }

  async #connect(): Promise<Workbench> {
    const env = await this.options.env();
    const settings = readDesktopSettings(env);
    await recoverInput(env);
    const desktop = await openDesktop(env);
    await desktop.accessibility.enable().catch(() => {});
    const bench = new Workbench(desktop, settings, this.options.name());
    void desktop.lost.then(() => {
      if (this.#bench === bench) this.#bench = undefined;
      return desktop.close();
    });
    return bench;
  }

  async #run(progress: Progress, name: ToolName, args: object): Promise<ToolAnswer> {
    progress.check();
    if (progress.expired)
      throw new Failure('pointer_unavailable', 'Earlier calls took too long, so this one was not made');
    this.#bench ??= await this.#connect();
    const bench = this.#bench;
    try {
      const answer = await (TOOLS[name] as Tool<ToolName>)(progress, bench, args);
      if (!('screenshot_after' in args)) return answer;
      await bench.settle(progress, args.screenshot_after === true);
      return args.screenshot_after ? { ...answer, screenshot: await wholeScreenshot(bench) } : answer;
    } catch (error) {
      throw error instanceof NoAnswer ? new Failure('app_not_responding', 'The app does not respond') : error;
    } finally {
      await bench.hands.rest();
    }
  }
}
