// Records a scripted person in a real editor on a virtual desktop, and replays the task with another value.
import { shellQuoted } from '../apps/cli/src/terminal/output.ts';
import { startTestDesktop, until } from '../tests/support/desktop.ts';
import { saveNote } from '../tests/support/note.ts';
import { createProduct } from '../tests/support/product.ts';

const [TASK, NOTE] = ['Save a note', 'Call the dentist at nine'];
const say = (text: string) => console.log(`\n== ${text}`);

say('Starting a virtual desktop and the daemon');
const desktop = await startTestDesktop();
const product = await createProduct(desktop);

/** Starts a command as the reader would, on this terminal. */
function reprise(...words: string[]) {
  console.log(`$ reprise ${words.map(shellQuoted).join(' ')}`);
  const { child, done } = product.spawnCli(words, { stdio: 'inherit' });
  const succeeded = async () => {
    if ((await done).code !== 0) throw new Error(`reprise ${words[0]} failed`);
  };
  return { child, succeeded };
}

try {
  await product.start();
  await desktop.open('mousepad', [], /Mousepad/);

  say('A scripted person writes a note in Mousepad, saves it as monday.txt, and presses Ctrl+C here');
  const recording = reprise('record', TASK, '--yes', '--param', 'file=monday.txt');
  await until('the recording to start', async () => (await product.get('/recordings')).items.length);
  await saveNote(desktop, NOTE).finally(() => recording.child.kill('SIGINT'));
  await recording.succeeded();

  say('Mousepad is closed. Reprise does the task alone, with another file name');
  await desktop.closeApps();
  await reprise('play', TASK, '--param', 'file=tuesday.txt').succeeded();

  await until('tuesday.txt to hold the note', () => desktop.read('tuesday.txt')?.trim() === NOTE, 5000);
  say(`tuesday.txt now holds: ${desktop.read('tuesday.txt')?.trim()}`);
  console.log('To use your own desktop, run `npm start`, and in another terminal `npx reprise record`.');
} finally {
  await product.stop();
  await desktop.closeApps();
  await desktop.stop();
}
