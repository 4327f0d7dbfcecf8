import { expect, test } from 'vitest';
import { openDisplay } from '../../src/desktop/x11/display.ts';
import { pointIn } from '../../src/geometry.ts';
import { apps, soon, until, useStage, watched } from './stage.ts';

const stage = useStage({ env: { GTK_IM_MODULE: 'ibus' } });

test('composed text is recorded as text, and typing goes round the engine', async () => {
  const { desktop, person, display } = stage;
  const engine = () => desktop.run('ibus', 'engine');
  desktop.launch('ibus-daemon', ['--panel=disable', '--emoji-extension=disable']);
  await until('ibus', async () => {
    await desktop.run('ibus', 'engine', 'hangul').catch(() => {});
    return (await engine()) === 'hangul';
  });
  const app = await apps.gtk(stage);
  const corner = pointIn(app.box, { x: 0.9, y: 0.7 });
  const seen = await watched(stage, async (soFar) => {
    await person.press('a', 'shift+space', ...'dkssud', 'space', ...'gkt', 'BackSpace', 's');
    await until('ibus to answer', () => soFar().includes('녕'));
    await person.click(corner);
    await person.press(...'rmf', 'Return');
    await app.holds('a안녕 한글\n');
  });
  expect(seen).toBe(`a안녕 한<left ${corner.x},${corner.y}>글<Return>`);

  const without = await openDisplay({ ...desktop.env, REPRISE_IBUS_BYPASS: 'off' });
  const long = 'dkssud 세상 '.repeat(20);
  for (const [through, text] of [
    [without, 'rk '],
    [display, long],
  ]) {
    const input = await through.openInput();
    await input.type(soon(), text, { window: app.id });
    await input.close();
  }
  await without.close();
  await app.holds(`a안녕 한글\n가 ${long}`);
  expect(await engine()).toBe('hangul');
});
