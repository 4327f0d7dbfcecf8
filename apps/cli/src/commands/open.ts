import { spawn } from 'node:child_process';
import { withoutSettings } from '@reprise/daemon/config/environment';
import type { About } from '@reprise/schema';
import { Client } from '../connection.ts';
import { note } from '../terminal/output.ts';

/** An opener that still runs after this long has become the browser. */
const STARTED_MS = 2000;

async function linkFor(client: Client): Promise<string> {
  const { access } = await client.get<About>('/about');
  if (access === 'full') return `${client.url}/#ticket=${(await client.post<{ ticket: string }>('/tickets')).ticket}`;
  // The read-only token cannot make a ticket.
  return `${client.url}/#token=${encodeURIComponent(client.headers.authorization?.replace('Bearer ', '') ?? '')}`;
}

function browse(link: string, env: NodeJS.ProcessEnv): Promise<boolean> {
  const opener = env.BROWSER?.split(':')[0] || (process.platform === 'darwin' ? 'open' : 'xdg-open');
  return new Promise<boolean>((resolve) => {
    const timer = setTimeout(resolve, STARTED_MS, true);
    const end = (opened: boolean) => {
      clearTimeout(timer);
      resolve(opened);
    };
    spawn(opener, [link], { env: withoutSettings(env), detached: true, stdio: 'ignore' })
      .on('error', () => end(false))
      .on('exit', (code) => end(code === 0))
      .unref();
  });
}

export async function open({ print }: { print?: boolean }): Promise<void> {
  const client = new Client();
  const link = await linkFor(client);
  if (!print && (await browse(link, client.env))) return note(`Opened ${client.url}`);
  if (!print) note('No browser could be started. Open this link:');
  console.log(link);
}
