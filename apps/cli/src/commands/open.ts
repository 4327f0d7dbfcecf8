import { spawn } from 'node:child_process';
import { withoutSettings } from '@reprise/daemon/config/environment';
import { connect, type DaemonConnection } from '../connection.ts';
import { note } from '../terminal/output.ts';

/** Some openers run for as long as the browser does, so one that has not ended by now is taken to have worked. */
const STARTED_MS = 2000;

async function signInLink({ client, url, token = '' }: DaemonConnection): Promise<string> {
  const { access } = await client.daemon.about();
  if (access === 'full') return `${url}/#ticket=${await client.daemon.createSignInTicket()}`;
  // The read-only token cannot make a ticket, so the link carries the token itself.
  return `${url}/#token=${encodeURIComponent(token)}`;
}

function openInBrowser(link: string, env: NodeJS.ProcessEnv): Promise<boolean> {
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
  const connection = connect();
  const link = await signInLink(connection);
  if (!print && (await openInBrowser(link, connection.env))) return note(`Opened ${connection.url}`);
  if (!print) note('No browser could be started. Open this link:');
  console.log(link);
}
