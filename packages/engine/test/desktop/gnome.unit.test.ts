import { expect, test } from 'vitest';
import { admit } from '../../../gnome-extension/src/admission.ts';
import { PROTOCOL_VERSION } from '../../../gnome-extension/src/protocol.ts';
import { EventDecoder } from '../../src/desktop/gnome/capture/event-decoder.ts';
import { isOnUsLayout, planBatches } from '../../src/desktop/gnome/input/batches.ts';
import { keysymsOf } from '../../src/desktop/keyboard/keysyms.ts';

test("the extension admits only the session's user, with the whole token", () => {
  const own = { uid: 1000, token: 'secret' };
  const calling = (changes) => () => admit(own, { ...own, version: PROTOCOL_VERSION, ...changes });
  expect(calling({})).not.toThrow();
  for (const uid of [0, 1001]) expect(calling({ uid })).toThrow(/own user/);
  for (const token of ['', 'secre', 'secrets', 'secret\0', undefined, ['secret']])
    expect(calling({ token })).toThrow(/token/);
});

test('each batch of a text has a key for all its characters, and ends where the focus may move', () => {
  const many = String.fromCodePoint(...Array.from({ length: 100 }, (_, i) => 0x4e00 + i));
  const keysyms = keysymsOf(`aé\tb${many}`);
  const batches = planBatches(keysyms);
  expect(batches.flatMap((it) => it.keysyms)).toEqual(keysyms);
  expect(batches[0].keysyms).toEqual(keysymsOf('aé\t'));
  // The key of B is not given to another character while the batch needs it.
  expect(batches[1].keys).not.toHaveProperty('AB05');
  for (const { keysyms, keys } of batches)
    expect(Object.values(keys)).toEqual([...new Set(keysyms.filter((it) => !isOnUsLayout(it)))]);
});

const seen = (event) => ({ time: 1, point: { x: 0, y: 0 }, modifiers: 0, byAgent: false, ...event });

test.each([
  ['ctrl+shift+s', 0x53, 39, 5],
  ['ctrl+c', 0x6d3, 54, 4],
  ['shift+Tab', 0xfe20, 23, 1],
])('the chord %s is worked back from the keysym %i', (keys, keysym, keycode, modifiers) => {
  const events = new EventDecoder({}).decode(seen({ type: 'key', down: true, keysym, keycode, modifiers }));
  expect(events).toMatchObject([{ type: 'key', keys }]);
});

test("an input method's unfinished text counts once, before the click that ends it", () => {
  const decoder = new EventDecoder({});
  const events = [
    { type: 'text', text: '하', unfinished: true },
    { type: 'text', text: '한', unfinished: true },
    { type: 'button', button: 1, down: true },
  ];
  expect(events.flatMap((it) => decoder.decode(seen(it)))).toMatchObject([{ text: '한' }, { type: 'button' }]);
  expect(decoder.takeUnfinished()).toEqual([]);
});
