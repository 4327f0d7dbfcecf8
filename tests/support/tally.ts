// A task whose every run leaves a mark that a real shell appends to a file, so the app's side tells what was done.
import type { TestDesktop } from './desktop.ts';
import { createPerson } from './person.ts';

export const tallyTask = (name: string, ...after: object[]) => ({
  name,
  params: { mark: {} },
  steps: [
    { action: 'window', app: 'xfce4-terminal' },
    { action: 'type', text: 'echo {{mark}} >>~/tally' },
    { action: 'key', keys: 'Return' },
    ...after,
  ],
});

export const marksOn = (desktop: TestDesktop) => desktop.read('tally')?.split('\n').filter(Boolean) ?? [];

export async function openTerminal(desktop: TestDesktop) {
  const terminal = desktop.launch('xfce4-terminal', ['--disable-server']);
  await createPerson(desktop).see({ role: 'terminal', text: /[$#]/ });
  return terminal;
}
