import { describe, expect, test } from 'vitest';
import { Progress } from '../../src/progress.ts';
import { apps, keyboardState, keys, setLayout, soon, useStage } from './stage.ts';

const stage = useStage();
const MANY_KINDS = Array.from({ length: 70 }, (_, i) => String.fromCodePoint(0x4e00 + 11 * i)).join('');
const MIXED = `Aaa <b> x@y.z ~^\`´ éÉøØßẞ Привет αΩ 안녕 e\u0301 €\n${MANY_KINDS}.`;
const TWO_GROUPS = '-layout us,ru -option grp:sclk_toggle';

async function withInput(use, pointer: 'shared' | 'own' = 'shared') {
  const input = await stage.display.openInput({ pointer });
  try {
    await use(input);
  } finally {
    await input.close();
  }
}

describe.each(Object.keys(apps))('in %s', (name) => {
  test('any text arrives whole, from any keyboard', async () => {
    const app = await apps[name](stage);
    const before = await keyboardState(stage);
    await withInput((input) => input.type(soon(), MIXED, { window: app.id }));
    await app.holds(MIXED);
    await withInput(async (input) => {
      await input.focus(app.id);
      await input.type(soon(), MIXED, { window: app.id });
    }, 'own');
    await app.holds(MIXED + MIXED);
    // With two pairs on the desktop, each keyboard is still heard, and heard once.
    await withInput(
      (older) =>
        withInput(async (newer) => {
          await older.type(soon(), MIXED, { window: app.id });
          await stage.person.type('Person');
          await newer.type(soon(), 'Né', { window: app.id });
        }, 'own'),
      'own',
    );
    await stage.person.type('!');
    await app.holds(`${MIXED.repeat(3)}PersonNé!`);
    expect(await keyboardState(stage)).toBe(before);
  });
});

test('the layout, the group and the locks make no difference, and are left as they were', async () => {
  const app = await apps.gtk(stage);
  const text = 'mIxed 7 é@^ текст 👍🏽\t{}';
  for (const [layout, first] of [['fr'], ['de', '66'], [TWO_GROUPS, '78'], ['ru', '77'], ['us -variant intl']]) {
    await setLayout(stage, layout);
    if (first) await keys(stage, first);
    const before = await keyboardState(stage);
    await withInput(async (input) => {
      await input.press(soon(), 'Ctrl+A', { window: app.id });
      await input.type(soon(), `${text}${layout}`, { window: app.id });
    });
    await app.holds(`${text}${layout}`);
    expect(await keyboardState(stage)).toBe(before);
    if (first) await keys(stage, first);
  }
  await setLayout(stage, 'us');
});

test('typing stops at its guard, at an abort and at a frozen app, with the keyboard restored', async () => {
  const app = await apps.gtk(stage);
  const before = await keyboardState(stage);
  await withInput(async (input) => {
    let batches = 0;
    const guard = async () => {
      if (++batches > 1) throw new Error('wrong window');
    };
    await expect(input.type(soon(), 'é\nmore', { window: app.id, guard })).rejects.toThrow('wrong window');
    const stop = new AbortController();
    const aborting = async () => stop.abort(new Error('cancelled'));
    const typing = input.type(new Progress(60_000, stop.signal), 'ü\nmore', { window: app.id, guard: aborting });
    await expect(typing).rejects.toThrow('cancelled');
    await expect(input.type(soon(), 'a\x07', { window: app.id })).rejects.toThrow('U+0007');
    await app.holds('é\n');
    await stage.desktop.freeze(app.pid);
    const frozen = input.type(new Progress(300), 'one\ntwo', { window: app.id });
    await expect(frozen).rejects.toMatchObject({ code: 'app_not_responding' });
    process.kill(app.pid, 'SIGCONT');
  });
  await app.holds('é\none\n');
  expect(await keyboardState(stage)).toBe(before);
});
