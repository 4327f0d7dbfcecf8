import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { TaskInput } from '@reprise/schema';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyzeByRules } from '../../src/analyze/analyze.ts';
import { runPasses } from '../../src/analyze/passes/table.ts';
import { warningsOf } from '../../src/replay/warnings.ts';

const windowOf = (id, name, more = {}) => ({
  id,
  title: name,
  class: name,
  kind: 'normal',
  command: [name.toLowerCase()],
  box: { x: 0, y: 0, width: 800, height: 600 },
  accessible: true,
  ...more,
});
const [editor, files] = [windowOf(1, 'Editor'), windowOf(2, 'Files')];
const terminal = windowOf(3, 'XTerm', { controller: true });
const panel = windowOf(4, 'Panel', { kind: 'dock' });

const text = (typed, window = editor) => ({ event: { type: 'text', text: typed }, window, effect: { screen: true } });
const key = (keys, window = editor) => ({ event: { type: 'key', keys }, window, effect: {} });
const arrive = (window) => ({ event: { type: 'window' }, window });
const click = (role, name, window = editor, effect = {}) => ({
  event: { type: 'click', button: 'left', count: 1, modifiers: [], point: { x: 5, y: 5 } },
  window,
  target: { role, name, ancestors: [{ role: 'frame' }] },
  effect,
});

function analysis(frames, params = {}, aftermath = []) {
  const dir = mkdtempSync(join(tmpdir(), 'frames-'));
  const lines = frames.map(
    (frame, i) => `${JSON.stringify({ index: i + 1, at: '2026-01-01T00:00:00.000Z', screenshots: {}, ...frame })}\n`,
  );
  appendFileSync(join(dir, 'frames.jsonl'), `${lines.join('')}{"index": 99, "torn`);
  for (const line of aftermath) appendFileSync(join(dir, 'aftermath.jsonl'), `${JSON.stringify(line)}\n`);
  return analyzeByRules({ dir, params }).finally(() => rmSync(dir, { recursive: true }));
}
const analyze = async (frames, params?) => TaskInput.parse((await analysis(frames, params)).draft);
const weaknesses = async (frames) => warningsOf(await analyze(frames)).filter((it) => it.startsWith('Step'));
const told = async (frames, params?) => (await analyze(frames, params)).steps.map((step) => step.description);

test('folded typing leaves in a field what the keys left there', async () => {
  const strokes = fc.array(fc.constantFrom('a', 'b', 'é', '👍', 'BackSpace'), { minLength: 1, maxLength: 12 });
  const press = (field: string[], stroke: string) => (stroke === 'BackSpace' ? field.slice(0, -1) : [...field, stroke]);
  await fc.assert(
    fc.asyncProperty(strokes, async (pressed) => {
      const { steps } = await analyze(pressed.map((it) => (it === 'BackSpace' ? key(it) : text(it))));
      const replayed = steps
        .slice(1)
        .flatMap((step) => (step.action === 'type' ? [...step.text] : Array(step.count ?? 1).fill(step.keys)));
      expect(replayed.reduce(press, [...'old'])).toEqual(pressed.reduce(press, [...'old']));
    }),
    { seed: 3, numRuns: 100 },
  );
});

test('a key that acts on an unknown place is warned of', async () => {
  const known = { ...key('Return'), focus: { element: click('push button', 'Save').target, siblings: [] } };
  expect(await weaknesses([key('Tab'), key('Return')])).toEqual([
    expect.stringMatching(/^Step 3: the focus could not be read/),
  ]);
  expect(await weaknesses([key('Down'), click('push button', 'OK')])).toHaveLength(1);
  expect(await weaknesses([key('Down'), known])).toEqual([]);
});

test('every change of app is a step, and the ways of getting there are not', async () => {
  const frames = [
    text('a'),
    key('alt+Tab'),
    arrive(files),
    key('F5', files),
    click('toggle button', 'Editor', panel),
    arrive(editor),
    text('b'),
  ];
  expect(await told(frames)).toEqual([
    'Go to Editor, "Editor"',
    'Type "a"',
    'Go to Files, "Files"',
    'Press F5',
    'Go to Editor, "Editor"',
    'Type "b"',
  ]);
});

test("the way back to the recorder's terminal and its Ctrl+C are left out", async () => {
  const ending = [key('alt+Tab'), arrive(terminal), click('terminal', undefined, terminal), key('ctrl+c', terminal)];
  expect(await told([key('ctrl+c'), ...ending])).toEqual(['Go to Editor, "Editor"', 'Press Ctrl+C']);
});

test('a click on nothing is dropped, but one on a button that showed nothing is kept', async () => {
  expect((await told([click('label', 'Ready'), click('push button', 'Apply')])).slice(1)).toEqual([
    'Click the "Apply" button',
  ]);
});

test('a typed value becomes a parameter in later file names, but never in the name of a button', async () => {
  const frames = [
    click('table cell', 'Save'),
    text('Save'),
    click('push button', 'Save'),
    click('table cell', 'Save.txt'),
  ];
  expect((await told(frames, { word: 'Save' })).slice(1)).toEqual([
    'Click the "Save" item',
    'Type "{{word}}"',
    'Click the "Save" button',
    'Click the "{{word}}.txt" item',
  ]);
});

test('a value that is not in the recording, and a recording of nothing, are refused with the cause', async () => {
  await expect(analyze([text('report')], { file: 'repot' })).rejects.toThrow(
    /params\.file.*Typed: "report"\. Clicked: nothing/,
  );
  await expect(analyze([arrive(editor)])).rejects.toThrow(/no input/);
});

test('a value that was typed by itself is not also sought inside other words and numbers', async () => {
  const frames = [text('2'), key('Tab'), text('2024-1-2, B2, 2 boxes'), key('Tab'), text('mayreport')];
  expect(await told(frames, { count: '2', month: 'may' })).toMatchObject({
    1: 'Type "{{count}}"',
    3: 'Type "2024-1-2, B2, {{count}} boxes"',
    5: 'Type "{{month}}report"',
  });
});

test("a file chooser's path field is opened first, also where the focus at the first key is unknown", async () => {
  const chooser = windowOf(5, 'Editor', { kind: 'dialog', parent: 1 });
  const focus = { element: { role: 'text', ancestors: [{ role: 'file chooser' }] }, siblings: [] };
  const path = [text('/', chooser), { ...text('tmp', chooser), focus }];
  const sent = async (frames) => (await analyze(frames)).steps.flatMap((step) => step.keys ?? step.text ?? []);
  expect(await sent([key('ctrl+o'), ...path])).toEqual(['ctrl+o', 'ctrl+l', '/tmp']);
  expect(await sent([key('ctrl+o'), key('ctrl+l', chooser), ...path])).toEqual(['ctrl+o', 'ctrl+l', '/tmp']);
});

test('a value is replaced only where the person typed or chose it', async () => {
  const browser = windowOf(6, 'Chromium', { url: 'http://127.0.0.1:8000/page/0', title: 'Page 0' });
  const { steps } = await analyze([text('0'), click('push button', 'Send'), click('link', 'Next', browser)], {
    count: '0',
  });
  expect(steps.map((step) => step.text ?? step.url).filter(Boolean)).toEqual(['{{count}}', browser.url]);

  const picked = await analyze([text('10.0.0.7', browser), click('radio button', '0', browser)], { rating: '0' });
  expect(picked.steps).toMatchObject([{ url: browser.url }, { text: '10.0.0.7' }, { target: { name: '{{rating}}' } }]);

  const byChance = [text('2'), click('push button', 'Add'), click('table cell', '2')];
  expect((await told(byChance, { count: '2' })).at(-1)).toBe('Click the "2" item');
});

test('a value at the start of a command line is raw only if it is more than a word', async () => {
  const shell = windowOf(7, 'XTerm');
  const focus = { element: { role: 'terminal', program: 'bash' }, siblings: [] };
  const paramOf = async (line, value) => (await analyze([{ ...text(line, shell), focus }], { value })).params.value;
  expect(await paramOf('ls -l docs', 'ls -l docs')).toEqual({ default: 'ls -l docs', raw: true });
  expect(await paramOf('ls -l docs', 'ls')).toEqual({ default: 'ls' });
  expect(await paramOf('echo two words', 'two words')).toEqual({ default: 'two words' });
});

test('arrow keys whose choice was not seen are marked', async () => {
  const { steps } = await analyze([key('Down'), click('push button', 'OK')]);
  expect(steps[1]).toMatchObject({ effect: { unseenChoice: true }, warning: expect.stringContaining('cannot check') });
});

test('a click on the taskbar is left out, although the change of windows was written before it', async () => {
  const frames = [text('a'), arrive(files), click('toggle button', 'Files', panel), text('b', files)];
  expect(await told(frames)).toEqual(['Go to Editor, "Editor"', 'Type "a"', 'Go to Files, "Files"', 'Type "b"']);
});

test('a file whose stamp is a little older than the key that saved it is expected after that key', async () => {
  const frames = [key('ctrl+v'), { ...key('ctrl+s'), at: '2026-01-01T00:00:02.000Z' }];
  const { draft } = await analysis(frames, {}, [{ at: '2026-01-01T00:00:01.997Z', file: '~/a.txt' }]);
  expect(draft.steps.slice(-2)).toMatchObject([{ keys: 'ctrl+s' }, { file: '~/a.txt' }]);
});

test('a tab that claims the focus is not the target of text or a shortcut', async () => {
  const focus = { element: { role: 'page tab', name: 'a.txt', ancestors: [{ role: 'frame' }] }, siblings: [] };
  const { steps } = await analyze([text('a'), key('ctrl+s'), key('Right')].map((it) => ({ ...it, focus })));
  expect(steps.slice(1).map(({ target }) => target?.role)).toEqual([undefined, undefined, 'page tab']);
});

test('a message is not learned beside a file whose name the title took', async () => {
  const dialog = windowOf(5, 'Editor', { kind: 'dialog', parent: editor.id });
  const at = '2026-01-01T00:00:01.000Z';
  const notice = {
    at,
    window: editor.id,
    added: [{ text: 'An update is ready.', kind: 'plain' }],
    removed: [],
    alarms: [],
  };
  const learnedWith = async (effect) => {
    const { draft } = await analysis([text('a'), { ...key('Return', dialog), effect }], {}, [
      notice,
      { at, file: '~/a.txt' },
    ]);
    return draft.steps.filter(({ learned }) => learned).map((it) => it.appears ?? it.file);
  };
  expect(await learnedWith({ closed: true })).toEqual(['An update is ready.', '~/a.txt']);
  expect(await learnedWith({ closed: true, title: true })).toEqual(['~/a.txt']);
});

test('a click on an icon is kept although nothing showed, and one on a blank is dropped', async () => {
  const unseen = (target) => ({ ...click(), target });
  const box = { x: 0, y: 0, width: 20, height: 20 };
  const inputs = (target) => runPasses([{ index: 1, ...unseen({ image: 'a'.repeat(64), box, ...target }) }], []);
  expect([inputs({}).length, inputs({ area: 'spot' }).length]).toEqual([1, 0]);
});

test('clicks in a calendar become typing only for a parameter, and never across a ticked box', async () => {
  const opening = click('entry', 'Day', editor, { state: { focused: true } });
  const fills = { field: opening.target, value: '2027-04-18' };
  const pick = (takesTyping = true) => click('push button', '18', editor, { fills, takesTyping });
  const params = { day: '2027-04-18' };
  const next = click('push button', 'Next');
  expect((await told([opening, next, pick()], params)).slice(1)).toEqual(['Set the "Day" field to "{{day}}"']);
  expect(await told([opening, next, pick()])).toHaveLength(4);
  expect(await told([opening, next, pick(false)], params)).toHaveLength(4);
  const late = click('push button', 'Book', editor, { fills, takesTyping: true });
  await expect(told([opening, click('push button', '18'), late], params)).rejects.toThrow('neither typed nor clicked');
  const tick = click('check box', 'Urgent', editor, { state: { checked: true } });
  expect(await told([opening, tick, pick()], params)).toHaveLength(4);
});

test('typing is lengthened to a parameter only where a suggestion filled that field', async () => {
  const field = { role: 'entry', name: 'Town' };
  const typing = { ...text('Ber'), focus: { element: field, siblings: [] } };
  const typed = async (effect) =>
    (await told([typing, click('list item', 'Bergen', editor, effect)], { town: 'Bergen' }))[1];
  expect(await typed({ fills: { field, value: 'Bergen' } })).toBe('Type "{{town}}" into the "Town" field');
  expect(await typed({ screen: true })).toBe('Type "Ber" into the "Town" field');
});

test('so it is where a page gives the option no role, if the typing brought its words up', async () => {
  const field = { role: 'entry', name: 'Town', dom: { tag: 'input' } };
  const typed = async (y) => {
    const effect = { screen: true, area: { x: 0, y, width: 200, height: 200 } };
    const typing = { ...text('Ber'), effect, focus: { element: field, siblings: [] } };
    return (await told([typing, click('static', 'Bergen', editor, { gone: true })], { town: 'Bergen' }))[1];
  };
  expect(await typed(0)).toBe('Type "{{town}}" into the "Town" field');
  expect(await typed(300)).toBe('Type "Ber" into the "Town" field');
});

test('a submenu that was pointed at and then clicked is only clicked', async () => {
  const inMenu = (frame) => ({ ...frame, target: { ...frame.target, popup: true } });
  const pointed = {
    ...inMenu(click('menu', 'Export', editor, { popup: 'opened' })),
    event: { type: 'hover', point: { x: 5, y: 5 } },
  };
  const stepsAfter = async (name) => {
    const item = inMenu(click('menu item', 'As text', editor, { popup: 'closed' }));
    return (await analyze([pointed, inMenu(click('menu', name)), item])).steps.slice(1);
  };
  expect(await stepsAfter('Export')).toMatchObject([
    { action: 'click', effect: { popup: 'opened' } },
    { action: 'click' },
  ]);
  expect(await stepsAfter('Recent')).toMatchObject([{ action: 'hover' }, { action: 'click' }, { action: 'click' }]);
});

test('Enter is a key of its own where it ends an editor of several lines', async () => {
  const focus = { element: { role: 'text', oneLine: false, ancestors: [] }, siblings: [] };
  const actions = async (effect) =>
    (await analyze([text('may.txt'), { ...key('Return'), effect }].map((it) => ({ ...it, focus })))).steps.map(
      ({ action }) => action,
    );
  expect(await actions({})).toEqual(['window', 'type']);
  expect(await actions({ gone: true })).toEqual(['window', 'type', 'key']);
});

test('a file that was written during some typing is checked after it, and not after the click before', async () => {
  const at = (second: number) => `2026-01-01T00:00:0${second}.000Z`;
  const frames = [
    { ...click('push button', 'New note'), at: at(1) },
    { ...text('Milk'), at: at(3) },
  ];
  const { draft } = await analysis(frames, {}, [{ at: at(4), file: '~/note.txt' }]);
  expect(draft.steps.map(({ action }) => action)).toEqual(['window', 'click', 'type', 'expect']);
});

test('a toggle button that did not stay down need not change its own pixels again', async () => {
  const area = { x: 0, y: 0, width: 70, height: 4 };
  const areaOf = async (state) =>
    (await analyze([click('toggle button', '*', editor, { area, state })])).steps[1].effect.area;
  expect(await areaOf({ checked: true })).toEqual(area);
  expect(await areaOf({ focused: true })).toBeUndefined();
});

test("a parameter is typed whole into a list's search field that never shows the choice", async () => {
  const focus = { element: { role: 'entry', oneLine: true, dom: { tag: 'input' }, ancestors: [] }, siblings: [] };
  const frames = [{ ...text('Ne'), focus }, click('list item', 'Nevada', editor, { gone: true, screen: true })];
  expect((await analyze(frames, { state: 'Nevada' })).steps[1].text).toBe('{{state}}');
});

test('a folder that was made first and named afterwards is checked once it has its name', async () => {
  const at = (second: number) => `2026-01-01T00:00:0${second}.000Z`;
  const frames = [click('menu item', 'New folder'), text('Bills'), key('Return')].map((it, i) => ({
    ...it,
    at: at(2 * i),
  }));
  const { draft } = await analysis(frames, {}, [{ at: at(1), file: '~/Bills' }]);
  expect(draft.steps.map(({ action }) => action)).toEqual(['window', 'click', 'type', 'key', 'expect']);
});

test('a choice is not read back from a field that it has given another name', async () => {
  const fills = { field: { role: 'combo box', name: 'Pick one' }, value: 'Nuts' };
  const fillsOf = async (renamed) =>
    (await analyze([click('list item', 'Nuts', editor, { fills, renamed })])).steps[1].effect.fills;
  expect(await fillsOf(undefined)).toEqual(fills);
  expect(await fillsOf(true)).toBeUndefined();
});

test('a parameter chooses an option of which OCR read only a part', async () => {
  const fills = { field: { role: 'combo box', name: 'Kind' }, value: 'Parental leave' };
  const pick = { ...click('', '', editor, { fills }), target: { name: 'Parental' } };
  expect((await analyze([pick], { kind: 'Parental leave' })).steps[1].target.name).toBe('{{kind}}');
});

test('lines of an editor that both hold a value are steps of their own, so that one can be spared', () => {
  const focus = { element: { role: 'text', oneLine: false } };
  const typed = [text('Ada'), key('Return'), text('Hello'), key('Return'), text('Dear A'), text('da'), key('Return')];
  const frames = typed.map((it, i) => ({ ...it, focus, index: i + 1, effect: { screen: true } }));
  const texts = (values: string[]) => runPasses(frames, values).map(({ event }) => event.text);
  expect(texts([])).toEqual(['Ada\nHello\nDear Ada\n']);
  expect(texts(['Ada'])).toEqual(['Ada\nHello\n', 'Dear Ada\n']);
  expect(texts(['Ada', 'Ada\nHello'])).toEqual(texts([]));
});
