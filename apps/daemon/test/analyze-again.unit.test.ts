import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { RecordingAnalyzer } from '../src/features/recordings/analyzer.ts';
import { TASK_TOOLS, TaskTools } from '../src/features/tools/task-tools.ts';
import { createStores } from './stores.ts';

const box = { x: 0, y: 0, width: 400, height: 300 };
const window = { id: 1, title: 'Notes', class: 'Notes', kind: 'normal', command: ['notes'], box, accessible: false };
const EVENTS = [
  { type: 'text', text: 'Dear Alder, 12 boxes' },
  { type: 'key', keys: 'ctrl+s' },
];

/** A task with the parameter `customer`, whose steps are: go to the window, type, press Ctrl+S. */
async function analyzedTask(events = EVENTS) {
  const dir = mkdtempSync(join(tmpdir(), 'reprise-unit-'));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const at = new Date().toISOString();
  const frames = events.map((event, i) => ({ index: i + 1, at, event, window, effect: {}, screenshots: {} }));
  writeFileSync(join(dir, 'frames.jsonl'), frames.map((it) => `${JSON.stringify(it)}\n`).join(''));
  const { tasks, images } = createStores();
  const recordings = { getEnded: () => ({ warnings: [] }), dirOf: () => dir };
  const analyzer = new RecordingAnalyzer({ recordings, tasks, images, claude: { off: 'it has no key' }, env: {} });
  const analyze = async (request = {}) => analyzer.save(await analyzer.preview('recording', request), request);
  const { id } = await analyze({ name: 'Letter', params: { customer: 'Alder' } });
  const edit = (change) => {
    const task = structuredClone(tasks.get(id));
    change(task);
    return tasks.update(id, task, 'Edited');
  };
  return { analyze, edit, current: () => tasks.get(id) };
}

test('a new analysis keeps the parameters with their settings, and adds those that it is given', async () => {
  const { analyze, edit } = await analyzedTask();
  const customer = { default: 'Birch', description: 'Who gets it', raw: true };
  edit((task) => Object.assign(task.params, { customer }));
  expect((await analyze({ replace: false })).params).toEqual({ customer });
  const task = await analyze({ params: { count: '12' }, replace: false });
  expect(task.params).toEqual({ customer, count: { default: '12' } });
  expect(task.steps[1].text).toBe('Dear {{customer}}, {{count}} boxes');
  expect((await analyze({ replace: false })).params).toEqual(task.params);
});

test('a parameter that was made secret stays secret, through any number of analyses', async () => {
  const { analyze, edit } = await analyzedTask();
  edit((task) => Object.assign(task.params, { customer: { secret: true } }));
  for (const params of [{ count: '12' }, {}]) {
    const task = await analyze({ params, replace: false });
    expect([task.params.customer, task.steps[1].text]).toEqual([
      { secret: true },
      'Dear {{customer}}, {{count}} boxes',
    ]);
  }
});

test('a value that is given another name is renamed', async () => {
  const { analyze } = await analyzedTask();
  expect((await analyze({ params: { who: 'Alder' }, replace: false })).params).toEqual({ who: { default: 'Alder' } });
});

test.each([
  ['step 4 (Wait 5 ms), which was added', ({ steps }) => steps.push({ action: 'wait', ms: 5 })],
  ['the change to step 3 (Press Ctrl+W)', ({ steps }) => Object.assign(steps[2], { keys: 'ctrl+w' })],
  ['the description of step 3 (Press Ctrl+S)', ({ steps }) => Object.assign(steps[2], { description: 'Save it' })],
  ['the removal of a step (Press Ctrl+S)', ({ steps }) => steps.pop()],
  ['the new order of the steps', ({ steps }) => steps.reverse()],
  ['the parameter city', ({ params }) => Object.assign(params, { city: { default: 'Lisbon' } })],
])('%s is not lost without a word', async (loss, change) => {
  const { analyze, edit, current } = await analyzedTask();
  const edited = edit(change);
  const refusal = { code: 'would_lose_edits', message: expect.stringContaining(loss) };
  await expect(analyze({ replace: false })).rejects.toMatchObject(refusal);
  expect((await analyze({ name: 'Copy', replace: false })).id).not.toBe(edited.id);
  expect(current()).toEqual(edited);

  const replaced = await analyze({ name: 'Letter' });
  expect(replaced).toMatchObject({ version: 3, params: { customer: {} }, analysis: { losses: [loss] } });
  expect(replaced.analysis.warnings.at(-1)).toMatch(/^Version 2 /);
  expect((await analyze({ name: 'Letter', replace: false })).analysis.losses).toBeUndefined();
});

test('a note is no loss, because it is kept', async () => {
  const { analyze, edit } = await analyzedTask();
  edit(({ steps }) => Object.assign(steps[2], { note: 'Saves it' }));
  expect((await analyze({ replace: false })).steps[2].note).toBe('Saves it');
});

test('an agent has to ask for edits to be replaced', async () => {
  const { analyze, edit } = await analyzedTask();
  edit(({ steps }) => steps.pop());
  const recordings = { get: async () => ({ status: 'stopped' }), analyze: (_, request) => analyze(request) };
  const tools = new TaskTools(() => ({ recordings }));
  const call = TASK_TOOLS.save_task.input.parse({ recording: 'recording', name: 'Letter' });
  await expect(tools.save_task(call)).rejects.toMatchObject({ code: 'would_lose_edits' });
  expect((await tools.save_task({ ...call, replace: true })).steps).toHaveLength(3);
});

test('a new analysis tells its kept values and the version that it replaces, and takes an emptied description', async () => {
  const { analyze } = await analyzedTask();
  await analyze({ description: 'Writes a letter' });
  const { description, analysis } = await analyze({ description: '' });
  expect(description).toBeUndefined();
  expect(analysis).toMatchObject({ values: { customer: 'Alder' }, replaces: { name: 'Letter', version: 2 } });
});

test('a parameter that is dropped on purpose is plain text again, and no loss', async () => {
  const { analyze } = await analyzedTask();
  const task = await analyze({ dropParams: ['customer'], replace: false });
  expect([task.params, task.steps[1].text]).toEqual([{}, 'Dear Alder, 12 boxes']);
});

test('a line that is to stay literal is changed by no parameter, also in the next analysis', async () => {
  const { analyze } = await analyzedTask([...EVENTS, { type: 'text', text: 'Alder Street' }]);
  const texts = async (request) => (await analyze(request)).steps.flatMap(({ text }) => text ?? []);
  expect(await texts({})).toEqual(['Dear {{customer}}, 12 boxes', '{{customer}} Street']);
  for (const request of [{ keepLiteral: [3] }, {}])
    expect(await texts(request)).toEqual(['Dear {{customer}}, 12 boxes', 'Alder Street']);
});
