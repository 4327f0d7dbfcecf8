import { fileURLToPath } from 'node:url';
import { startTestDesktop } from '../../../../tests/support/desktop.ts';
import { openDesktop } from '../../src/desktop/open.ts';
import { conformsToPorts } from './conformance.ts';

conformsToPorts(async () => {
  const machine = await startTestDesktop();
  await machine.open(
    '/usr/bin/python3',
    [fileURLToPath(new URL('form.py', import.meta.url))],
    /^Ports$/,
    [80, 80, 400, 320],
  );
  const desktop = await openDesktop(machine.env);
  return {
    desktop,
    person: {
      click: ({ x, y }) => machine.run('xdotool', 'mousemove', x, y, 'click', 1),
      type: (text) => machine.run('xdotool', 'type', text),
    },
    drive: (work) => work,
    stop: () => desktop.close().finally(machine.stop),
  };
});
