// Claude's parts in the built product, on real recordings and apps.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { startTestDesktop, type TestDesktop, until } from '../support/desktop.ts';
import { createPerson } from '../support/person.ts';
import { type Product, startProduct } from '../support/product.ts';
import { failing, forced, json, LIVE, type StandIn, startStandIn, tool } from './stand-in.ts';

let desktop: TestDesktop;
let product: Product;
let claude: StandIn;
let person: ReturnType<typeof createPerson>;

beforeAll(async () => {
  [desktop, claude] = await Promise.all([startTestDesktop({ width: 1920, height: 1080 }), startStandIn()]);
  product = await startProduct(desktop, claude.env);
  person = createPerson(desktop);
});

afterEach(() => expect(claude.rejections.splice(0)).toEqual([]));

afterAll(async () => {
  await product?.stop();
  await desktop?.stop();
  claude?.close();
});

async function openOrders(changes = {}) {
  await desktop.closeApps();
  rmSync(join(desktop.home, 'pressed.txt'), { force: true });
  const look = { button: 'Send order', menus: { File: ['Archive'], Tools: ['Options'] }, ...changes };
  desktop.write('orders.json', JSON.stringify(look));
  desktop.launch('/usr/bin/python3', [fileURLToPath(new URL('orders.py', import.meta.url))]);
  await person.see({ name: look.tip ? 'Close' : look.button });
}

const ORDERS = { action: 'window', title: 'Orders' };
const pressed = () => desktop.read('pressed.txt');

describe('analysis', () => {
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
});

describe('the claude locator', () => {
  const options = { locators: ['claude'], verify: false };
  const clicking = (name: string) =>
    product.create({ name, steps: [ORDERS, { action: 'click', target: { role: 'push button', name } }] });

  async function pointingAt(widget) {
    const [{ x, y, width, height }, window] = [
      await person.see(widget),
      await desktop.boxOf((await desktop.window(/^Orders/)).id),
    ];
    return ({ images }) => {
      const scale = images.at(-1).width / window.width;
      return tool('left_click', {
        coordinate: [(x + width / 2 - window.x) * scale, (y + height / 2 - window.y) * scale].map(Math.round),
      });
    };
  }

  beforeAll(() => openOrders());

  test('points in a scaled screenshot, and the step loop clicks once', async () => {
    const task = await clicking('Printer icon');
    claude.answer(tool('screenshot'), await pointingAt({ role: 'push button', name: /^(?!Send|Delete)/ }));
    const run = await product.play(task, options);
    expect([run.error, run.steps[1].locator, pressed()]).toEqual([null, 'claude', 'Printer\n']);
    expect(claude.requests[0].images[0].width).toBeLessThan(1569);
    expect(run.costUsd).toBeGreaterThan(0);
    expect(run.usage.calls).toBe(claude.requests.length);

    const capped = await product.play(task, { ...options, maxCostUsd: 0.001 });
    expect([capped.error.code, capped.usage, pressed()]).toEqual(['spending_cap', null, 'Printer\n']);
  });

  test('may say that it is not there, and is not asked again while nothing changes', async () => {
    await openOrders();
    claude.answer(tool('not_there', { reason: 'no such icon' }));
    const run = await product.play(await clicking('Trash icon'), { ...options, stepTimeoutMs: LIVE ? 30_000 : 2500 });
    expect([run.error.code, pressed()]).toEqual(['target_not_found', undefined]);
    expect(run.error.message).toContain('Claude');
    expect(claude.requests.length).toBeLessThan(4);
  });

  test('cannot overrule the words on the screen', async () => {
    const atLookAlike = await pointingAt({ name: 'Send order' });
    claude.answer((request) => forced(atLookAlike(request)));
    const run = await product.play(await clicking('Save order'), { ...options, stepTimeoutMs: 2500 });
    expect([run.error.code, pressed()]).toEqual(['target_not_found', undefined]);
    expect(run.error.message).toContain('Claude points at "Send order"');
  });
});

describe('verification', () => {
  const SEND = { action: 'click', target: { role: 'push button', name: 'Send order' } };
  const verdict = (verdict: string) => json({ verdict, reason: 'as the label says' });

  test('a fast model looks again, and confirms the step and the criteria', async () => {
    await openOrders();
    claude.answer(forced(verdict('look_again')), verdict('pass'));
    const run = await product.play(
      await product.create({ name: 'Met', successCriteria: 'It says "Send order: done"', steps: [ORDERS, SEND] }),
    );
    expect([run.status, run.proof, run.steps[1].verified]).toEqual(['passed', 'claude', true]);
    expect(claude.requests.map(({ body }) => body.model)).toEqual(Array(3).fill('claude-haiku-5-5'));
  });

  test('criteria that are not met fail the run, unless it is not verified', async () => {
    const task = await product.create({
      name: 'Unmet',
      successCriteria: 'The label says "Delete order: done"',
      steps: [ORDERS],
    });
    claude.answer(verdict('fail'));
    expect((await product.play(task)).error.code).toBe('expectation_failed');
    claude.answer();
    expect((await product.play(task, { verify: false })).status).toBe('passed');
  });

  test('a failed check is never put to Claude, and a Claude that is down confirms nothing', async () => {
    claude.answer();
    const steps = [ORDERS, { action: 'expect', file: '~/missing' }];
    const failed = await product.play(await product.create({ name: 'Checked', successCriteria: 'Anything', steps }), {
      stepTimeoutMs: 500,
    });
    expect(failed.error.code).toBe('expectation_failed');
    claude.answer(failing(529));
    const run = await product.play(await product.get('/tasks/Unmet'));
    expect(run.proof).not.toBe('claude');
    expect(run.steps[0].log.join()).toContain('Not verified');
  });

  test('no screenshot leaves a run that may show a secret', async () => {
    claude.answer();
    const steps = [ORDERS, { action: 'expect', text: '{{token}}', absent: true }];
    const task = await product.create({
      name: 'Secret',
      successCriteria: 'Anything',
      params: { token: { secret: true } },
      steps,
    });
    const run = await product.play(task, { params: { token: 'hunter2' } });
    expect([run.status, claude.requests]).toEqual(['passed', []]);
  });
});

describe('healing', () => {
  const patient = { evolve: true, verify: false };
  /** For runs that are to fail. */
  const options = { ...patient, stepTimeoutMs: 2500 };
  const repair = (repair: string, controls: object[], dialogTitle = '') =>
    json({ repair, controls, dialogTitle, reason: 'The app changed.' });
  const proposal = (task, status: string) =>
    until(
      `a proposal that is ${status}`,
      async () => (await product.get(`/proposals?task=${task.id}&status=${status}`)).items[0],
      120_000,
    );

  test('a renamed button is healed, approved, replayed with no model call, and rolled back', async () => {
    await openOrders();
    const task = await product.learn(() => person.click({ name: 'Send order' }), { claude: false, name: 'Send' });
    await openOrders({ button: 'Submit order' });
    claude.answer(repair('retarget', [{ role: 'push button', name: 'Submit order' }]));
    const failed = await product.play(task, options);
    const { id, diff } = await proposal(task, 'pending');
    expect([failed.error.code, pressed(), claude.requests[0].images.length]).toEqual([
      'target_not_found',
      undefined,
      2,
    ]);
    expect(diff).toMatch(/^\+ +name: Submit order$/m);
    await until('its cost', async () => (await product.get(`/runs/${failed.id}`)).costUsd > 0);

    claude.answer();
    expect((await product.play(task, options)).status).toBe('failed');
    expect((await product.cli('proposals')).stdout).toContain(`reprise approve ${id}`);
    expect((await product.cli('approve', id)).code).toBe(0);
    expect((await product.request('POST', `/proposals/${id}/approve`)).json.code).toBe('already_decided');
    const healed = await product.play(task, patient);
    expect([healed.error, healed.usage, pressed(), claude.requests]).toEqual([null, null, 'Submit order\n', []]);
    await proposal(task, 'kept');

    expect((await product.cli('history', 'Send')).stdout).toMatch(/^2 .*Healed/m);
    expect((await product.cli('rollback', 'Send', '1')).code).toBe(0);
    expect((await product.get('/tasks/Send')).steps).toEqual(task.steps);
  });

  test("a healed target loses the old one's hint and its place among twins", async () => {
    const order = { index: 1, count: 2, digest: '0'.repeat(64) };
    const target = { role: 'push button', name: 'Send order', placeholder: 'Old hint', order };
    const task = await product.create({
      name: 'Twin',
      evolution: 'auto',
      steps: [ORDERS, { action: 'click', target }],
    });
    await openOrders({ button: 'Submit order' });
    claude.answer(repair('retarget', [{ role: 'push button', name: 'Submit order' }]));
    await product.play(task, options);
    await proposal(task, 'approved');
    expect((await product.get('/tasks/Twin')).steps[1].target).toEqual({ role: 'push button', name: 'Submit order' });
  });

  test('with `auto`, a new dialog is dismissed from the next run on, if it is there', async () => {
    const steps = [ORDERS, { action: 'click', target: { role: 'push button', name: 'Send order' } }];
    const task = await product.create({ name: 'Tip', evolution: 'auto', steps });
    await openOrders({ tip: true });
    claude.answer(repair('dismiss', [{ role: 'push button', name: 'Close' }], 'Tip of the day'));
    expect((await product.play(task, options)).status).toBe('failed');
    await proposal(task, 'approved');
    expect((await product.play(task, patient)).error).toBeNull();
    await openOrders();
    expect((await product.play(task, patient)).steps.map(({ status }) => status)).toEqual([
      'passed',
      'skipped',
      'passed',
    ]);
  });

  test('a moved menu item is reached by its new way, and a repair that fails is taken back', async () => {
    const steps = [
      ORDERS,
      { action: 'click', target: { role: 'menu', name: 'File' } },
      { action: 'click', target: { role: 'menu item', name: 'Archive' } },
    ];
    const task = await product.create({ name: 'Moved', evolution: 'auto', steps });
    const by = (menu: string) =>
      forced(
        repair('reroute', [
          { role: 'menu', name: menu },
          { role: 'menu item', name: 'Archive' },
        ]),
      );
    await openOrders({ menus: { File: ['Quit'], Tools: ['Archive'] } });
    claude.answer(by('Extras'), by('Tools'));
    await product.play(task, options);
    await proposal(task, 'approved');
    await product.play(task, options);
    await proposal(task, 'reverted');
    expect((await product.get('/tasks/Moved')).steps).toEqual(task.steps);

    await product.play(task, options);
    await proposal(task, 'approved');
    expect(claude.requests[1].text).toContain('turned down: ["The app changed."]');
    expect([(await product.play(task, patient)).error, pressed()]).toEqual([null, 'Archive\n']);
  });
});
