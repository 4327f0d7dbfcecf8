// Makes docs/demo.gif: it films a scripted person who records a task and plays it, at the speed at which that happens.
// Run it as a user other than root, for whom Mousepad shows a warning that does not fit its window here.
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { bundled } from '@reprise/engine/bundled';
import sharp from 'sharp';
import { sleep, startTestDesktop, until } from '../tests/support/desktop.ts';
import { addGuest } from '../tests/support/guests.ts';
import { createPerson } from '../tests/support/person.ts';
import { createProduct } from '../tests/support/product.ts';
import { startFilm } from './film.ts';

const FILE = fileURLToPath(new URL('../docs/demo.gif', import.meta.url));
const MOST_BYTES = 1_000_000;
const SCREEN = { width: 1074, height: 440 };
const LIST = 'guests.txt';

const desktop = await startTestDesktop(SCREEN);
const product = await createProduct(desktop);
const person = createPerson(desktop, { pauseMs: 450, restMs: 300, keyMs: 25 });

/** Opens a terminal in which `reprise` reaches the daemon. */
async function openTerminal() {
  const bin = join(desktop.env.TMPDIR, 'bin');
  mkdirSync(bin);
  symlinkSync(bundled('reprise.js'), join(bin, 'reprise'));
  desktop.write('.bashrc', "PS1='$ '");
  desktop.write('../config/xfce4/terminal/terminalrc', '[Configuration]\nFontName=Monospace 9\nMiscCursorBlinks=FALSE');
  const args = ['--disable-server', '--hide-menubar', '--hide-scrollbar', '--title=Terminal'];
  desktop.launch('xfce4-terminal', args, { ...product.env, PATH: `${bin}:${process.env.PATH}` });
  await desktop.place(/^Terminal/, [6, 8, 706, 392]);
}

async function enter(command: string) {
  await person.type(command);
  await person.press('Return');
}

try {
  await product.start();
  await desktop.run('xsetroot', '-solid', '#3d5467');
  desktop.write('../config/glib-2.0/settings/keyfile', '[org/xfce/mousepad/preferences/window]\npath-in-title=false\n');
  await desktop.open('mousepad', [desktop.write(LIST, 'Guests\n')], /guests/, [730, 8, 330, 280]);
  await openTerminal();
  const inTerminal = { x: 620, y: 300 };
  await person.moveTo(inTerminal);

  const film = await startFilm(desktop.env, SCREEN, '1. Show it the task once');
  await enter('reprise record "Add a guest" --param name=Alder --yes');
  await until('the recording', async () => (await product.get('/recordings')).items.length);
  await addGuest(desktop, person, LIST);
  await person.click(inTerminal);
  await person.press('ctrl+c');
  await person.see({ role: 'terminal', text: /Saved as version/ });
  await sleep(2500);

  film.caption('2. Move the window, and ask for another name');
  await desktop.place(/guests/, [730, 130, 330, 270]);
  await person.click(inTerminal);
  await person.press('ctrl+l');
  await person.type('reprise play "Add a guest" --param name=Birch');
  film.caption('3. Reprise does it alone, and checks the result');
  await person.press('Return');
  const run = await product.ended(await until('the run', async () => (await product.get('/runs')).items[0]));
  if (run.error) throw new Error(`The run did not pass: ${run.error.message}`);
  await sleep(4000);

  const { frames, delay } = await film.stop();
  const gif = await sharp(frames, { join: { animated: true } })
    .gif({ delay, dither: 0 })
    .toBuffer();
  if (gif.length > MOST_BYTES) throw new Error(`The animation has ${gif.length} bytes, more than ${MOST_BYTES}`);
  writeFileSync(FILE, gif);
  console.log(`Wrote ${FILE}, ${frames.length} frames in ${Math.round(gif.length / 1000)} KB`);
} finally {
  await product.stop();
  await desktop.closeApps();
  await desktop.stop();
}
