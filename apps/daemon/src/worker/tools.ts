import type { Agent } from '@reprise/engine/agent/agent';
import type { IpcChannel } from '../protocol/ipc.ts';

const IDLE_MS = 5 * 60_000;

/**
 * Does the desktop tools that are called through the REST API. The agent does not take the worker's lease, and opens
 * the desktop by itself, so that it can act while a recording is being made of it.
 */
export function serveTools(ipc: IpcChannel, env: () => Promise<NodeJS.ProcessEnv>): { close(): Promise<void> } {
  let agent: Promise<Agent> | undefined;
  let idle: NodeJS.Timeout | undefined;
  ipc.handle({
    async tool({ name, args }) {
      agent ??= import('@reprise/engine/agent/agent').then(({ Agent }) => new Agent({ env, name: () => 'API' }));
      const ready = await agent;
      clearTimeout(idle);
      idle = setTimeout(() => ready.leave().catch(() => {}), IDLE_MS).unref();
      return ready.call(name, args);
    },
  });
  return { close: async () => (await agent)?.close() };
}
