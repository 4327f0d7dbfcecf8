import { beforeAll, expect, test } from 'vitest';
import { until } from '../support/wait.ts';
import { claude, desktop, person, product, setStage } from './stage.ts';
import { failing, forced, json, LIVE } from './stand-in.ts';

setStage();

let recordingId: string;
const analyze = (more = {}) =>
  product.must(200, 'POST', `/recordings/${recordingId}/analyze`, { save: false, ...more });
const openEditor = async () => {
  await desktop.closeApps();
  await desktop.open('mousepad', ['--disable-server'], /Mousepad/);
};

/** Leaves out the look at the About dialog, and presses ctrl+shift+s for File > Save As. */
function cleanPlan({ text }) {
  const steps = [...text.matchAll(/^Step (\d+): (.*)$/gm)].map(([, number, step]) => ({
    number: Number(number),
    ...JSON.parse(step),
  }));
  const at = (name: string) => steps.findIndex(({ target }) => target?.name?.startsWith(name));
  const planned = steps.flatMap(({ number }, i) => {
    if (i === at('File'))
      return { from: [number, number + 1], shortcut: 'ctrl+shift+s', description: 'Save it as a new file' };
    return i === at('Save As') || (i >= at('Help') && i < at('File'))
      ? []
      : { from: [number], shortcut: '', description: '' };
  });
  return json({
    name: 'Save a greeting',
    description: 'Writes a greeting into a new file.',
    steps: planned,
    params: [{ name: 'file', value: 'hello.txt', description: "The file's name" }],
    checks: [
      { kind: 'file', value: '~/hello.txt', contains: 'Good morning' },
      { kind: 'file', value: '~/never-made.txt', contains: '' },
    ],
  });
}

beforeAll(async () => {
  await openEditor();
  const task = await product.learn(
    async () => {
      await person.type('Good morning');
      await person.click({ role: 'menu', name: 'Help' });
      await person.click({ role: 'menu item', name: /^About/ });
      await desktop.window(/^About/);
      await person.press('Escape');
      await desktop.gone(/^About/);
      await person.click({ role: 'menu', name: 'File' });
      await person.click({ role: 'menu item', name: /^Save As/ });
      await person.see({ role: 'push button', name: 'Save' });
      await person.press('ctrl+a');
      await person.type('hello.txt');
      await person.click({ role: 'push button', name: 'Save' });
      await until('the file', () => desktop.read('hello.txt'));
    },
    { claude: false, name: 'By rules' },
  );
  recordingId = task.recordingId;
});

test('cleans, names and generalizes a recording, and the task replays', async () => {
  claude.answer(cleanPlan);
  const description = 'Write a greeting and save it. The name of the file is the parameter `file`.';
  const task = await product.must(201, 'POST', `/recordings/${recordingId}/analyze`, {
    name: 'Greeting',
    description,
  });
  expect(claude.requests[0].images.length).toBeGreaterThan(3);
  expect(claude.requests[0].text).toContain(description);
  expect(JSON.stringify(task.steps)).not.toContain('About');
  expect(task.params.file.default).toBe('hello.txt');
  expect(task.analysis.changes).toMatch(/^-.*About/m);
  expect(task.analysis.usage.costUsd).toBeGreaterThan(0);
  if (!LIVE) {
    expect(task.analysis.usage).toEqual({ calls: 1, inputTokens: 1000, outputTokens: 100, costUsd: 0.003 });
    expect(task.steps).toContainEqual(expect.objectContaining({ action: 'key', keys: 'ctrl+shift+s' }));
    expect(task.steps.at(-1)).toMatchObject({ action: 'expect', file: '~/{{file}}' });
    expect(task.analysis.warnings.join()).toContain('never-made.txt');
  }

  await openEditor();
  const run = await product.play(task, { params: { file: 'other.txt' }, verify: false });
  expect([run.error, run.usage, desktop.read('other.txt')]).toEqual([null, null, 'Good morning']);
});

test("a person's note survives a new analysis, and is given to Claude", async () => {
  const task = await product.get('/tasks/Greeting');
  task.steps.find(({ text }) => text?.includes('Good morning')).note = 'Always in English';
  await product.must(200, 'PUT', '/tasks/Greeting', task);
  claude.answer(cleanPlan);
  const again = await analyze({ name: 'Greeting' });
  expect(claude.requests[0].text).toContain('Always in English');
  expect(again.steps.flatMap(({ note }) => note ?? [])).toEqual(['Always in English']);
});

const invented = forced(
  json({
    name: 'x',
    description: '',
    params: [],
    checks: [],
    steps: [{ from: [99], shortcut: '', description: '' }],
  }),
);

test('a faulty answer is asked for again, with its faults', async () => {
  claude.answer(forced({ content: [{ type: 'text', text: '{"name": ' }] }), invented, cleanPlan);
  const { analysis } = await analyze({ name: 'Other' });
  expect(claude.requests[2].text).toMatch(/It is not JSON[\s\S]*There is no step 99/);
  expect(analysis.changes).toMatch(/^-.*About/m);
});

test.each([
  ['faulty answers', invented, 'no valid answer in 3 attempts'],
  ['a refusal', forced({ content: [], stop_reason: 'refusal' }), 'declined'],
  ['overload', failing(529), 'overloaded'],
  ['a wrong key', failing(401), 'refused the key'],
])('after %s the task made by rules is kept, with a warning', async (_, answer, warning) => {
  claude.answer(answer);
  const { steps, analysis } = await analyze({ name: 'Other' });
  expect(JSON.stringify(steps)).toContain('About');
  expect(analysis.warnings.join()).toContain(warning);
});
