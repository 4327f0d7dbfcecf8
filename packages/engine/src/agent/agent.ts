// One agent at one desktop. MCP and the REST route both call its tools.
import type { ToolAnswer } from '@reprise/schema';
import { openDesktop, recoverInput } from '../desktop/open.ts';
import { readDesktopSettings } from '../desktop/settings.ts';
import { Failure } from '../failure.ts';
import { CannotTell } from '../observation.ts';
import { Progress } from '../progress.ts';
import { WorkQueue } from '../work-queue.ts';
import { DESKTOP_TOOLS, LONGEST_CALL_MS, parseArguments, type ToolName } from './catalogue.ts';
import { AgentContext } from './context.ts';
import { TOOLS, type Tool, wholeScreenshot } from './tools.ts';

export interface AgentOptions {
  /** The desktop's variables and Reprise's settings. It is asked again when the desktop was lost. */
  env(): Promise<NodeJS.ProcessEnv>;
  /** For the marker's tag. */
  name(): string;
}

export class Agent {
  #context?: AgentContext;
  readonly #calls = new WorkQueue();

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
    const context = this.#context;
    this.#context = undefined;
    await context?.agentInput.close();
    await context?.desktop.close();
  }

  async #connect(): Promise<AgentContext> {
    const env = await this.options.env();
    const settings = readDesktopSettings(env);
    await recoverInput(env);
    const desktop = await openDesktop(env);
    await desktop.accessibility.enable().catch(() => {});
    const context = new AgentContext(desktop, settings, this.options.name());
    void desktop.lost.then(() => {
      if (this.#context === context) this.#context = undefined;
      return desktop.close();
    });
    return context;
  }

  async #run(progress: Progress, name: ToolName, args: object): Promise<ToolAnswer> {
    if (progress.expired)
      throw new Failure('pointer_unavailable', 'Earlier calls took too long, so this one was not made');
    this.#context ??= await this.#connect();
    const context = this.#context;
    try {
      const answer = await (TOOLS[name] as Tool<ToolName>)(progress, context, args);
      if (!('screenshot_after' in args)) return answer;
      await context.settle(progress, args.screenshot_after === true);
      return args.screenshot_after ? { ...answer, screenshot: await wholeScreenshot(context) } : answer;
    } catch (error) {
      throw error instanceof CannotTell ? new Failure('app_not_responding', 'The app does not respond') : error;
    } finally {
      await context.agentInput.rest();
    }
  }
}
