// On Wayland, Reprise needs its extension in GNOME Shell.
import { setTimeout as sleep } from 'node:timers/promises';
import { detectSession, type Session } from '@reprise/engine/desktop/session';
import {
  extensionFolder,
  installation,
  installExtension,
  shellVersion,
  TESTED_SHELLS,
} from '@reprise/engine/desktop/shell-extension';
import { ask } from '../../terminal/prompt.ts';
import { OWN_DESKTOP_HINT, printFinding } from './findings.ts';

export type Consent = 'given' | 'withheld' | 'ask';

const START_MS = 2000;
const TESTED = `tested with GNOME Shell ${TESTED_SHELLS.join(', ')}`;

async function consents(consent: Consent, folder: string): Promise<boolean> {
  if (consent !== 'ask') return consent === 'given';
  const question = [
    `On Wayland, Reprise needs an extension in GNOME Shell. It is ${TESTED}.`,
    'Through it, programs that run as you can see your screen, use the mouse and keyboard, and record what you type.',
    'The top bar shows when it records, and it does nothing on the lock screen.',
    `Install it in ${folder}? [y/N] `,
  ];
  return /^y(es)?$/i.test((await ask(question.join('\n')))?.trim() ?? '');
}

async function startsSoon(env: NodeJS.ProcessEnv): Promise<boolean> {
  for (const deadline = performance.now() + START_MS; performance.now() < deadline; await sleep(100))
    if (!(await detectSession(env)).obstacle) return true;
  return false;
}

function fail(part: string, finding: string, remedy: string): false {
  printFinding('failed', part, finding, remedy);
  return false;
}

/** Installs or updates the extension, if the person agrees. Resolves with whether it is running. */
export async function setUpExtension({ env, obstacle }: Session, consent: Consent): Promise<boolean> {
  const version = await shellVersion(env);
  if (!version)
    return fail('display', 'this is a Wayland session, and of those Reprise works only on GNOME', OWN_DESKTOP_HINT);
  if (obstacle && !TESTED_SHELLS.includes(version.split('.')[0] ?? ''))
    return fail(
      'extension',
      `this is GNOME Shell ${version} on Wayland, and the extension is only ${TESTED}`,
      OWN_DESKTOP_HINT,
    );

  const { current, enabled, allSwitchedOff } = await installation(env);
  if (!current || !enabled) {
    if (await consents(consent, extensionFolder(env))) await installExtension(env);
    else if (obstacle)
      return fail(
        'extension',
        'is not installed and enabled',
        `Run \`reprise setup --extension\`; or ${OWN_DESKTOP_HINT}`,
      );
    else printFinding('note', 'extension', 'is from another version of Reprise', 'Run `reprise setup --extension`');
  }
  if (allSwitchedOff)
    return fail(
      'extension',
      'is installed, but all your extensions are switched off',
      'Switch them on in the app Extensions',
    );
  if (obstacle && !(await startsSoon(env)))
    return fail(
      'extension',
      `is installed, and ${TESTED}`,
      'Log out and in again, because the Shell loads extensions only at login',
    );
  printFinding('ok', 'extension', `runs in GNOME Shell ${version}, and is ${TESTED}`);
  return true;
}
