import { detectSession } from '@reprise/engine/desktop/session';
import { Failure } from '@reprise/engine/failure';

/** The variables of the agent's desktop. Clients often pass a server no DISPLAY, so it is looked for. */
export async function agentDesktop(given: NodeJS.ProcessEnv): Promise<NodeJS.ProcessEnv> {
  const { env, wayland } = await detectSession(given, { virtual: true });
  if (env.DISPLAY && !wayland) return env;
  const fault = wayland ? 'This is a Wayland session. Log in with X11' : 'No X11 desktop was found. Set DISPLAY';
  throw new Failure('desktop_unavailable', `${fault}, or start the server as \`reprise mcp --virtual\``);
}
