// The port `Sign`. The extension shows the sign itself while input is recorded, so this only adds words and hotkeys.
import { type Modifier, splitChord } from '@reprise/schema';
import type { Sign } from '../ports/display.ts';
import { ignoreUnavailable, type ShellConnection } from './connection.ts';

const MODIFIER_NAMES: Record<Modifier, string> = { ctrl: 'Control', alt: 'Alt', shift: 'Shift', super: 'Super' };

function acceleratorOf(keys: string): string {
  const chord = splitChord(keys);
  if (typeof chord === 'string') throw new Error(chord);
  return `${chord.modifiers.map((it) => `<${MODIFIER_NAMES[it]}>`).join('')}${chord.key}`;
}

export async function showSign(shell: ShellConnection, hotkeys: string[]): Promise<Sign> {
  const grabbed = await shell.call('grabHotkeys', { accelerators: hotkeys.map(acceleratorOf) });
  return {
    takenKeys: hotkeys.filter((_, i) => !grabbed[i]),
    say({ title, detail, isLive }) {
      void shell.call('sayOnSign', { detail: isLive ? detail : `${title}. ${detail}` }).catch(ignoreUnavailable);
    },
    pointer: () => shell.call('pointer'),
    close: () => shell.call('releaseHotkeys').catch(ignoreUnavailable),
  };
}
