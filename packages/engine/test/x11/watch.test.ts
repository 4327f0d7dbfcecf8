import { connect } from 'node:net';
import { describe, expect, test } from 'vitest';
import { openDisplay } from '../../src/desktop/x11/display.ts';
import { apps, keys, setLayout, sleep, soon, until, useStage, watched } from './stage.ts';

const TWO_GROUPS = '-layout us,ru -option grp:sclk_toggle';

describe('on Xvfb', () => {
  const stage = useStage();

  test.each([
    ['dead keys and AltGr', 'de', '49 26 21 38 +108 24 -108 29 49 65 49 22 38', 'êá@z^a'],
    ['a French layout', 'fr', '24 +50 10 -50 11 +37 24 +50 10 -50 -37', 'a1é<ctrl+a><ctrl+1>'],
    ['a second group', TWO_GROUPS, '24 78 24 +37 39 -37 78 24', 'qй<ctrl+s>q'],
    ['no Latin group', 'ru', '24 +37 +50 39 -50 -37', 'й<ctrl+shift+s>'],
    ['Caps Lock', 'us', '66 38 +50 56 -50 10 +37 39 -37 66 54', 'Ab1<ctrl+s>c'],
    ['the keypad', 'us', '87 77 87 91 86 104 77', '<End>1.+<Return>'],
    ['overlapping presses', 'us', '+50 +43 -50 +31 -43 +65 -31 -65', 'Hi '],
    ['Compose', 'us -option compose:ralt', '108 32 54 108 20 20 20', '©—'],
    [
      'keys without text',
      'us',
      '+50 23 113 -50 22 133 +133 40 -133 +37 +50 21 -50 -37',
      '<shift+Tab><shift+Left><BackSpace><super><super+d><ctrl+plus>',
    ],
  ])('decodes %s', async (_, layout, codes, expected) => {
    await setLayout(stage, layout);
    expect(await watched(stage, () => keys(stage, codes))).toBe(expected);
  });

  test('reports a held key as often as it repeats, and while it is held', async () => {
    await setLayout(stage, 'us');
    const seen = await watched(stage, async (soFar) => {
      await keys(stage, '+38');
      await until('a repeat', () => soFar().length > 2);
      await keys(stage, '-38');
    });
    expect(seen).toMatch(/^a{3,}$/);
  });

  test('follows the keys that xdotool lends for an instant', async () => {
    expect(await watched(stage, () => stage.desktop.run('xdotool', 'type', '--delay', 0, 'a日本é語b'))).toBe(
      'a日本é語b',
    );
  });

  test('reports buttons and wheels with their place and modifiers', async () => {
    const seen = await watched(stage, async () => {
      await stage.person.click({ x: 30, y: 40 }, { holding: ['ctrl'] });
      await stage.person.scroll({ x: 50, y: 60 }, 'left', 2);
    });
    expect(seen).toBe('<ctrl+left 30,40><wheel left><wheel left>');
  });

  test('leaves out its own input, and on request that of agents', async () => {
    const app = await apps.gtk(stage);
    const other = await openDisplay(stage.desktop.env);
    const act = async () => {
      for (const [display, pointer, text] of [
        [stage.display, 'shared', 'mine é'],
        [other, 'shared', 'Shared 日本 '],
        [other, 'own', 'Own ü '],
      ]) {
        const input = await display.openInput({ pointer });
        await input.focus(app.id);
        await input.type(soon(), text, { window: app.id });
        if (display === stage.display) await input.press(soon(), 'x', { window: app.id, holdMs: 800 });
        await input.close();
      }
      await stage.person.type('person');
    };
    expect(await watched(stage, act)).toBe('Shared 日本 Own ü person');
    expect(await watched(stage, act, { from: 'person' })).toBe('Shared 日本 person');
    expect(await watched(stage, act, { from: 'agents' })).toBe('Own ü ');
    await other.close();
  });
});

describe('over VNC', () => {
  const stage = useStage({ server: 'vnc' });

  /** The least of a viewer: the RFB 3.8 handshake with no password. */
  async function viewer() {
    const socket = connect(stage.desktop.vncSocket);
    for (const answer of ['RFB 003.008\n', '\x01', '\x01', '']) {
      await new Promise((heard) => socket.once('data', heard));
      socket.write(answer);
    }
    return socket;
  }

  test('reports what a viewer sends, characters that the layout lacks included', async () => {
    const app = await apps.gtk(stage);
    const socket = await viewer();
    const seen = await watched(
      stage,
      async (soFar) => {
        for (const buttons of [0, 1, 0]) socket.write(Buffer.from([5, buttons, 1, 44, 1, 44]));
        for (const keysym of [0x48, 0x69, 0xe9, 0x10065e5, 0x21]) {
          await sleep(50);
          for (const down of [1, 0])
            socket.write(Buffer.from(`040${down}0000${keysym.toString(16).padStart(8, '0')}`, 'hex'));
        }
        await until('the last key', () => soFar().endsWith('!'));
      },
      { from: 'person' },
    );
    expect(seen).toBe('<left 300,300>Hié日!');
    const input = await stage.display.openInput();
    await input.press(soon(), 'ctrl+a', { window: app.id });
    await input.type(soon(), 'Ünï 本 ok', { window: app.id });
    await input.close();
    await app.holds('Ünï 本 ok');
    socket.destroy();
  });
});
