import { readClaudeSettings } from '@reprise/engine/claude/settings';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { failing, json, silence, startStandIn } from '../../../tests/claude/stand-in.ts';
import { Evolver } from '../src/features/evolution/evolver.ts';
import { createStores } from './stores.ts';

const claudeApi = await startStandIn();
afterAll(() => claudeApi.close());

const click = (id: string, name: string) => ({ action: 'click', id, target: { role: 'push button', name } });
const SAVE = { name: 'Save', steps: [click('open', 'Open'), click('save', 'Save')] };
/** The engine knows a script that does these steps. */
const OPEN_PAGE = {
  name: 'Open a page',
  steps: [
    { action: 'window', id: 'browser', app: 'firefox' },
    { action: 'key', keys: 'ctrl+l' },
    { action: 'type', text: 'https://example.com/\n' },
  ],
};
const renamedTo = (name: string) =>
  json({
    reason: `It is called ${name}`,
    repair: 'retarget',
    controls: [{ role: 'push button', name }],
    dialogTitle: '',
  });

function setUp(draft, { withClaude = false } = {}) {
  const stores = createStores();
  const { tasks, runs, proposals } = stores;
  const claude = readClaudeSettings(withClaude ? claudeApi.env : {});
  const evolver = new Evolver({ ...stores, claude, env: {}, desktopName: 'here' });
  const { id: taskId } = tasks.create(draft, 'Created');
  claudeApi.answer(renamedTo('Store'));

  /** Starts a run of the current version. Returns a function that ends it: passed, or failed at the step `failsAt`. */
  function start({
    failsAt,
    code = 'target_not_found',
    locator = 'atspi',
    desktop = 'here',
    fresh = [],
    ...options
  } = {}) {
    const id = stores.queueRun(taskId, { options });
    runs.start(id, { worker: 'worker', desktop });
    return () => {
      const { steps } = runs.get(id);
      const error = failsAt ? { code, message: 'It went wrong' } : null;
      const reached = failsAt ? steps.slice(0, steps.findIndex(({ stepId }) => stepId === failsAt) + 1) : steps;
      const results = reached.map((step) =>
        step.stepId === failsAt ? { ...step, status: 'failed', error } : { ...step, status: 'passed', locator },
      );
      runs.addReports(
        id,
        1,
        results.map((step) => ({ type: 'step.finished', ...step })),
        0,
      );
      const status = !error ? 'passed' : code === 'cancelled' ? 'cancelled' : 'failed';
      runs.end(id, status, error, { status, error, outputs: {}, proof: 'none', fresh });
      return id;
    };
  }

  return {
    ...stores,
    evolver,
    start,
    /** Does a whole run, and waits until the evolver has learned from it. */
    async play(run?: object) {
      const id = start(run)();
      await evolver.onIdle();
      return id;
    },
    task: () => tasks.get(taskId),
    edit: (changes: object) => tasks.update(taskId, { ...tasks.get(taskId), ...changes }, 'Edited'),
    statuses: () => proposals.ofTask(taskId).map(({ status }) => status),
    newest: () => proposals.ofTask(taskId)[0],
    /** Approves a repair that renames the target of the step `save` to Store. */
    approveRepair() {
      const change = { reason: 'Renamed', before: [tasks.get(taskId).steps[1]], after: [click('save', 'Store')] };
      proposals.offer(taskId, change, { kind: 'heal', runId: 'earlier' });
      proposals.approve(proposals.ofTask(taskId)[0].id);
    },
  };
}

describe('a change on trial', () => {
  test('is kept when a whole run passes with it', async () => {
    const { approveRepair, play, statuses } = setUp(SAVE);
    approveRepair();
    await play();
    expect(statuses()).toEqual(['kept']);
  });

  test('is reverted when a run fails with it, and Claude is not asked about that run', async () => {
    const steps = [...SAVE.steps, click('close', 'Close')];
    const { approveRepair, play, statuses, task } = setUp({ ...SAVE, steps }, { withClaude: true });
    approveRepair();
    await play({ failsAt: 'close', code: 'no_effect' });
    expect([statuses(), task().steps[1].target.name, claudeApi.requests]).toEqual([['reverted'], 'Save', []]);
  });

  test('is reverted when its own step finds no control', async () => {
    const { approveRepair, play, statuses } = setUp(SAVE);
    approveRepair();
    await play({ failsAt: 'save' });
    expect(statuses()).toEqual(['reverted']);
  });

  test('stays while a later step that has drifted too is repaired, and both are kept', async () => {
    const steps = [...SAVE.steps, click('close', 'Close')];
    const { approveRepair, play, statuses, task, proposals, newest } = setUp({ ...SAVE, steps }, { withClaude: true });
    claudeApi.answer(renamedTo('Quit'));
    approveRepair();
    await play({ failsAt: 'close' });
    expect(statuses()).toEqual(['pending', 'approved']);
    proposals.approve(newest().id);
    await play();
    expect([statuses(), task().steps.map(({ target }) => target.name)]).toEqual([
      ['kept', 'kept'],
      ['Open', 'Store', 'Quit'],
    ]);
  });

  test.each([
    ['passes with only a part of the task', { from: 2 }],
    ['is a dry run', { dryRun: true, failsAt: 'save' }],
    ['is cancelled', { failsAt: 'save', code: 'cancelled' }],
    ['fails before it reaches the change', { failsAt: 'open' }],
    ['fails on a locked screen', { failsAt: 'save', code: 'desktop_locked' }],
    ['fails, but may not change the task', { failsAt: 'save', evolve: false }],
  ])('stays on trial after a run that %s', async (_, run) => {
    const { approveRepair, play, statuses, task, log } = setUp(SAVE);
    approveRepair();
    await play(run);
    expect([statuses(), task().version, log.warn.mock.calls]).toEqual([['approved'], 2, []]);
  });

  test('is not judged by a run of the version before it', async () => {
    const { approveRepair, start, evolver, statuses } = setUp(SAVE);
    const end = start({ failsAt: 'save' });
    approveRepair();
    end();
    await evolver.onIdle();
    expect(statuses()).toEqual(['approved']);
  });

  test("becomes stale when a person has edited its step, and the person's edit stays", async () => {
    const { approveRepair, edit, play, statuses, task } = setUp(SAVE);
    approveRepair();
    edit({ steps: [click('open', 'Open'), click('save', 'Keep')] });
    await play();
    expect([statuses(), task().steps[1].target.name]).toEqual([['stale'], 'Keep']);
  });
});

describe('a script', () => {
  test.each([
    ['on trial', []],
    ['kept', [{ locator: 'script' }]],
  ])('that is rolled back while %s counts as reverted, and does not return', async (_, runs) => {
    const { play, statuses, task, tasks, edit } = setUp({ ...OPEN_PAGE, evolution: 'auto' });
    for (const run of [{}, {}, {}, ...runs]) await play(run);
    edit(tasks.version(task().id, 1));
    expect(statuses()).toEqual(['reverted']);
    for (let i = 0; i < 4; i++) await play();
    expect([statuses(), task().steps.length]).toEqual([['reverted'], 3]);
  });

  test('loses its words when its source is edited, and not when it gets a note', async () => {
    const { play, task, edit } = setUp({ ...OPEN_PAGE, evolution: 'auto' });
    for (let i = 0; i < 3; i++) await play();
    const editScript = (change: object) => edit({ steps: [{ ...task().steps[0], ...change }] }).steps[0].description;
    expect(editScript({ note: 'Mine' })).toMatch(/^Open https/);
    expect(editScript({ run: 'echo other' })).toBe('Run the script "echo other"');
  });

  test('is proposed after three passes in a row, and once only', async () => {
    const { play, statuses, newest, proposals } = setUp(OPEN_PAGE);
    for (const run of [{}, {}, { failsAt: 'browser' }, {}, {}]) await play(run);
    expect(statuses()).toEqual([]);
    await play();
    expect(newest()).toMatchObject({ kind: 'graduate', status: 'pending' });
    proposals.reject(newest().id);
    await play();
    expect(statuses()).toEqual(['rejected']);
  });

  test.each([
    ['on another desktop', { desktop: 'there' }],
    ['of a part of the task', { to: 2 }],
    ['that may not change the task', { evolve: false }],
  ])('is not proposed after runs %s', async (_, run) => {
    const { play, statuses } = setUp(OPEN_PAGE);
    for (let i = 0; i < 3; i++) await play(run);
    expect(statuses()).toEqual([]);
  });

  test('is not proposed for this desktop when it has done only a part of the task', async () => {
    const { play, statuses } = setUp(OPEN_PAGE);
    for (let i = 0; i < 3; i++) await play({ desktop: 'there' });
    await play({ to: 2 });
    expect(statuses()).toEqual([]);
  });

  test('is not proposed by passes from before its steps were edited', async () => {
    const { play, statuses, edit, task } = setUp(OPEN_PAGE);
    for (let i = 0; i < 2; i++) await play();
    edit({ steps: task().steps.with(2, { action: 'type', text: 'https://example.org/\n' }) });
    await play();
    expect(statuses()).toEqual([]);
  });

  test('is approved at once under `evolution: auto`, and kept only when the script itself has run', async () => {
    const { play, statuses, task } = setUp({ ...OPEN_PAGE, evolution: 'auto' });
    for (let i = 0; i < 3; i++) await play();
    expect(task().steps).toMatchObject([{ action: 'script', fallback: OPEN_PAGE.steps }]);
    await play({ locator: 'atspi' });
    expect(statuses()).toEqual(['approved']);
    await play({ locator: 'script' });
    expect(statuses()).toEqual(['kept']);
  });
});

describe('a repair', () => {
  test('is proposed for a step that failed, and what it cost is added to the run', async () => {
    const { play, newest, task, runs } = setUp(SAVE, { withClaude: true });
    const runId = await play({ failsAt: 'save' });
    expect(newest()).toMatchObject({
      kind: 'heal',
      status: 'pending',
      runId,
      edit: { after: [click('save', 'Store')] },
    });
    expect([task().version, runs.get(runId).usage.calls]).toEqual([1, 1]);
  });

  test('is asked for once when two runs fail together', async () => {
    const { start, evolver, statuses } = setUp(SAVE, { withClaude: true });
    for (const end of [start({ failsAt: 'save' }), start({ failsAt: 'save' })]) end();
    await evolver.onIdle();
    expect([statuses(), claudeApi.requests.length]).toEqual([['pending'], 1]);
  });

  test('is asked for with the reasons of the rejected ones, and no more after three', async () => {
    const { play, newest, proposals } = setUp(SAVE, { withClaude: true });
    claudeApi.answer(...['Store', 'Keep', 'Write'].map(renamedTo));
    for (let i = 0; i < 3; i++) {
      await play({ failsAt: 'save' });
      proposals.reject(newest().id);
    }
    await play({ failsAt: 'save' });
    expect(claudeApi.requests).toHaveLength(3);
    expect(claudeApi.requests[2].text).toMatch(/called Keep.*called Store/s);
  });

  test.each([
    ['the task has `evolution: off`', { evolution: 'off' }, {}],
    ['the run may not change the task', {}, { evolve: false }],
    ['no repair could help', {}, { code: 'desktop_locked' }],
    ['the run may spend nothing', {}, { maxCostUsd: 0 }],
    ['the step was edited during the run', { steps: [click('save', 'Keep')] }, {}],
  ])('is not asked for when %s', async (_, changes, run) => {
    const { start, edit, evolver, statuses } = setUp(SAVE, { withClaude: true });
    const end = start({ failsAt: 'save', ...run });
    edit(changes);
    end();
    await evolver.onIdle();
    expect([statuses(), claudeApi.requests]).toEqual([[], []]);
  });

  test('that Claude refuses to give is logged, and proposes nothing', async () => {
    const { play, statuses, log } = setUp(SAVE, { withClaude: true });
    claudeApi.answer(failing(400));
    await play({ failsAt: 'save' });
    expect(statuses()).toEqual([]);
    expect(log.warn).toHaveBeenCalledWith(expect.anything(), expect.stringContaining('no repair was proposed'));
  });

  test('is given up when the daemon stops', async () => {
    const { start, evolver, statuses, log } = setUp(SAVE, { withClaude: true });
    claudeApi.answer(silence);
    start({ failsAt: 'save' })();
    await expect.poll(() => claudeApi.requests, { timeout: 10_000 }).toHaveLength(1);
    await evolver.stop();
    await evolver.onIdle();
    expect([statuses(), log.warn.mock.calls]).toEqual([[], []]);
  });
});

describe("a target's picture", () => {
  const box = { x: 0, y: 0, width: 40, height: 20 };
  const RECORDED = {
    name: 'Save',
    steps: [{ ...click('save', 'Save'), target: { role: 'push button', name: 'Save', box } }],
  };
  const fresh = [{ stepId: 'save', box: { ...box, width: 60 }, png: btoa('new picture') }];

  test('is refreshed by a run that passes', async () => {
    const { play, task, images } = setUp(RECORDED);
    await play({ fresh });
    const { image, box } = task().steps[0].target;
    expect([box.width, String((await images.load([image]))[image])]).toEqual([60, 'new picture']);
  });

  test('is not refreshed over an edit that was made during the run', async () => {
    const { start, edit, evolver, task } = setUp(RECORDED);
    const end = start({ fresh });
    edit({ description: 'Mine' });
    end();
    await evolver.onIdle();
    expect(task()).toMatchObject({ version: 2, description: 'Mine' });
  });

  test('that cannot be stored is logged, and the next run is still learned from', async () => {
    const { play, task, images, log } = setUp(RECORDED);
    vi.spyOn(images, 'put').mockRejectedValueOnce(new Error('The disk is full'));
    await play({ fresh });
    expect([task().version, log.warn.mock.calls.length]).toEqual([1, 1]);
    await play({ fresh });
    expect(task().version).toBe(2);
  });
});
