// One agent at one desktop. MCP and the REST route both call its tools.
import type { ToolAnswer } from '@reprise/schema';
import { NoAnswer } from '../desktop/dbus.ts';
import { openDesktop } from '../desktop/desktop.ts';
import { readDesktopSettings } from '../desktop/settings.ts';
import { recoverInput } from '../desktop/x11/recover.ts';
import { Failure } from '../failure.ts';
import { Progress } from '../progress.ts';
import { Serial } from '../serial.ts';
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
  readonly #calls = new Serial();

  constructor(private readonly options: AgentOptions) {}

  /** Calls run one at a time, in their order. What can be explained is thrown as a `Failure`. */
  async call(name: ToolName, given: unknown, signal?: AbortSignal): Promise<ToolAnswer> {
    const args = parseArguments(DESKTOP_TOOLS[name].input, given);
    // The time spent in the queue counts, so that no call acts long after its caller has given up.
    return this.#calls.run(new Progress(LONGEST_CALL_MS, signal), (progress) => this.#run(progress, name, args));
  }

  /** Takes the agent's pointer off the desktop. A later call makes a new one. */
  leave(): Promise<void> {
    return this.#calls.run(new Progress(LONGEST_CALL_MS), () => this.#disconnect());
  }

  async close(): Promise<void> {
    await this.#calls.stop(new Failure('cancelled', 'The agent was closed'));
    await this.#disconnect();
  }

  async #disconnect(): Promise<void> {
    const bench = this.#bench;
    this.#bench = undefined;
    await bench?.hands.close();
    await bench?.desktop.close();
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
