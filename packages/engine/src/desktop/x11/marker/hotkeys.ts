// Keeps chords from the apps. The stream of recorded input still has them.
import { splitChord } from '@reprise/schema';
import { nameOf } from '../../keyboard/keysyms.ts';
import { type Keymap, LOCK } from '../keymap/keymap.ts';
import { type Connection, pack } from '../server/connection.ts';

const GRAB_KEY = 33;
const ASYNCHRONOUS = 1;
const NUM_LOCK = 16;

/** They are held until the connection ends. Resolves to the chords that another program holds already. */
export async function grabKeys(connection: Connection, keymap: Keymap, chords: string[]): Promise<string[]> {
  const taken = new Set<string>();
  const grabs = chords.flatMap((keys) => {
    const chord = splitChord(keys);
    if (typeof chord === 'string') throw new Error(chord);
    const keycodes = [...keymap.keys].filter(([, key]) => nameOf(keymap.keysym(key, 0, 0)) === chord.key);
    // A grab is for one exact set of modifiers, and the locks are among those.
    return keycodes.flatMap(([keycode]) =>
      [0, LOCK, NUM_LOCK, LOCK | NUM_LOCK].map((locks) => {
        const mask = keymap.maskOf(chord.modifiers) | locks;
        const body = pack('lwbbbbbb', connection.root, mask, keycode, ASYNCHRONOUS, ASYNCHRONOUS);
        return connection.checked(GRAB_KEY, 0, body).catch(() => taken.add(keys));
      }),
    );
  });
  await Promise.all(grabs);
  return [...taken];
}
