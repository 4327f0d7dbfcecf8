import { fileURLToPath } from 'node:url';
import { openDesktop } from '@reprise/engine/desktop/open';
import { conformsToPorts } from '../../packages/engine/test/ports/conformance.ts';
import { startGnome } from './support/desktop.ts';
import { createHands } from './support/hands.ts';

const FORM = fileURLToPath(new URL('../../packages/engine/test/ports/form.py', import.meta.url));

conformsToPorts(async () => {
  const gnome = await startGnome();
  await gnome.open('python3', [FORM], /^Ports$/, [80, 80, 400, 360]);
  const desktop = await openDesktop(gnome.env);
  return {
    desktop,
    person: createHands(gnome),
    drive: (work) => work,
    stop: () => desktop.close().finally(gnome.stop),
  };
});
