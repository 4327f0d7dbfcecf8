import type { Agent } from '@reprise/engine/agent/agent';
import type { Link } from '../protocol/ipc.ts';

const IDLE_MS = 5 * 60_000;

/** Serves the desktop tools in the worker process. The agent has connections of its own, so a recording sees its input. */
export function serveTools(link: Link, env: () => Promise<NodeJS.ProcessEnv>): { close(): Promise<void> } {
  let agent: Promise<Agent> | undefined;
  let idle: NodeJS.Timeout | undefined;
  link.handle({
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
