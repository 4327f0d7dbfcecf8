import { detectSession } from '@reprise/engine/desktop/session';
import { Failure } from '@reprise/engine/failure';

/** The variables of the agent's desktop. Clients often pass a server no DISPLAY, so it is looked for. */
export async function agentDesktop(given: NodeJS.ProcessEnv): Promise<NodeJS.ProcessEnv> {
  const { env, wayland, obstacle } = await detectSession(given, { virtual: true });
  if (wayland ? !obstacle : env.DISPLAY) return env;
  const fault = obstacle ?? 'No desktop was found. Set DISPLAY';
  throw new Failure('desktop_unavailable', `${fault}. \`reprise mcp --virtual\` works on a desktop of its own`);
}
