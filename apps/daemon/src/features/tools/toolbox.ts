// All tools of agents: the engine's desktop tools and the task tools. MCP and the REST route serve the same ones.

import type { ApiRoutes } from '@reprise/client';
import { DESKTOP_TOOLS, parseArguments, type ToolName, type ToolSpec } from '@reprise/engine/agent/catalogue';
import type { ToolAnswer, ToolInfo } from '@reprise/schema';
import { z } from 'zod';
import { type DesktopCall, TASK_TOOLS, type TaskToolName, TaskTools } from './task-tools.ts';

export const CATALOGUE: ReadonlyMap<string, ToolSpec> = new Map(Object.entries({ ...DESKTOP_TOOLS, ...TASK_TOOLS }));

/**
 * Validators in other languages lack `\p{…}`, and a gateway that has one refuses the whole list of tools.
 * The arguments are still checked against the pattern when the tool is called.
 */
function dropUnicodePattern({ jsonSchema }: { jsonSchema: { pattern?: string } }): void {
  if (/\\p\{/i.test(jsonSchema.pattern ?? '')) delete jsonSchema.pattern;
}

export const describeTool = ([name, { description, input }]: [string, ToolSpec]): ToolInfo => {
  const { $schema: _, ...inputSchema } = z.toJSONSchema(input, { io: 'input', override: dropUnicodePattern });
  return { name, description, inputSchema };
};

export class Toolbox {
  readonly #tasks: TaskTools;

  constructor(
    api: () => ApiRoutes,
    private readonly desktop: DesktopCall,
    ownerPid?: number,
  ) {
    this.#tasks = new TaskTools(api, desktop, ownerPid);
  }

  /** `name` must be in the catalogue. */
  async call(name: string, given: unknown, signal?: AbortSignal): Promise<ToolAnswer> {
    if (!Object.hasOwn(TASK_TOOLS, name)) return this.desktop(name as ToolName, given, signal);
    const tool = name as TaskToolName;
    return { result: await this.#tasks[tool](parseArguments(TASK_TOOLS[tool].input, given) as never, signal) };
  }

  close(): Promise<void> {
    return this.#tasks.close();
  }
}
