import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { FakeDesktop } from '../fake/desktop.ts';
import { temporaryFolder } from '../fake/folder.ts';
import { paragraph, showPage } from '../fake/page.ts';
import { click, inputsOn, play } from '../fake/play.ts';
import { button, label } from '../fake/widgets.ts';
import { append, BREAK, each, pathsOf, repeat, set, when } from './steps.ts';

const run = (task, options = {}) => play(new FakeDesktop(), task, options);
const FAIL = { action: 'expect', value: 'a', equals: 'b' };

describe('loops', () => {
  test('each step of each round has a result of its own, and the variable is no output', async () => {
    const odd = { value: '{{ row | modulo: 2 }}', equals: '1' };
    const result = await run([set('all', [1, 2, 3]), each('all', [append('odd', '{{row}}')], { where: odd })]);
    expect(result.outputs).toEqual({ all: [1, 2, 3], odd: [1, 3] });
    expect(pathsOf(result)).toEqual(['1 passed', '2[1].1 passed', '2[3].1 passed', '2 passed']);
  });

  test('a list that is appended to is there when nothing was', async () => {
    expect((await run([set('all', []), each('all', [append('done', '{{row}}')])])).outputs.done).toEqual([]);
  });

  test('a loop does not go on to what it appends to its own list', async () => {
    expect((await run([set('all', ['a']), each('all', [append('all', 'b')])])).outputs.all).toEqual(['a', 'b']);
  });

  test('a break leaves only the nearest loop, also from inside an if', async () => {
    const inner = repeat(9, [append('seen', '{{row}}'), when({ value: 'x', equals: 'y' }, [FAIL], [BREAK])]);
    const result = await run([set('all', ['a', 'b']), each('all', [inner])]);
    expect(result.outputs.seen).toEqual(['a', 'b']);
    expect(pathsOf(result)).toContain('2[2].1[1].2.else.1 passed');
  });

  test('a repeat with no break fails at its max', async () => {
    expect(await run([repeat(3, [append('rounds', 'x')])])).toMatchObject({
      code: 'limit_exceeded',
      outputs: { rounds: ['x', 'x', 'x'] },
    });
  });

  test('a failed round names its place, keeps the outputs so far, and no later round is begun', async () => {
    const result = await run([
      set('all', ['a', 'b', 'c']),
      each('all', [{ action: 'expect', value: '{{row}}', equals: 'b', absent: true }, append('done', '{{row}}')]),
    ]);
    expect(result.error.message).toMatch(/^Step 2\[2\]\.1: Rule out/);
    expect(result.outputs.done).toEqual(['a']);
    expect(pathsOf(result).slice(-2)).toEqual(['2[2].1 failed', '2 failed']);
  });

  test('a run may start at a later round, with the outputs of an earlier run', async () => {
    const task = [set('all', []), each('all', [append('done', '{{row}}')])];
    const result = await run(task, { from: 2, round: 2, outputs: { all: ['a', 'b', 'c'], done: ['a'] } });
    expect(result.outputs.done).toEqual(['a', 'b', 'c']);
  });

  test('a dry run lists the rounds, and does none', async () => {
    const desktop = new FakeDesktop();
    desktop.show('Main', [button('Go')]);
    const result = await play(
      desktop,
      [set('all', ['a', 'b']), each('all', [click('Go')], { where: { value: '{{row}}', equals: 'b' } })],
      { dryRun: true },
    );
    expect(result.steps.at(-1).log).toEqual(['It would do round 2: "b"', '1 of 2 would be done']);
    expect(inputsOn(desktop)).toEqual([]);
  });

  test('a loop that only calculates can be cancelled', async () => {
    const [desktop, abort] = [new FakeDesktop(), new AbortController()];
    desktop.clock.after(0, () => abort.abort());
    const result = await play(desktop, [repeat(10_000, [set('x', 1)])], { signal: abort.signal });
    expect(result.status).toBe('cancelled');
    expect(result.steps.length).toBeLessThan(100);
  });

  test.each([
    ['what is no list', [set('all', 'abc'), each('all', [FAIL])], 'invalid_value'],
    ['too many items', [set('all', '{{ (1..10001) | reverse }}'), each('all', [FAIL])], 'limit_exceeded'],
    [
      'outputs that grow without end',
      [set('x', 'x'.repeat(100_000)), repeat(999, [append('all', '{{x}}')])],
      'limit_exceeded',
    ],
  ])('%s is refused', async (_, steps, code) => expect((await run(steps)).code).toBe(code));
});

describe('decisions', () => {
  const ifNext = [when({ target: { role: 'push button', name: 'Next' } }, [set('next', true)], [set('next', false)])];

  test('an absent target is decided at once, and not at a timeout', async () => {
    const desktop = new FakeDesktop();
    desktop.show('Main', [button('Back')]);
    const result = await play(desktop, ifNext);
    expect(result.outputs.next).toBe(false);
    expect(result.elapsedMs).toBeLessThan(1000);
  });

  test.each([
    ['says that it is loading', (page) => page.children.push(paragraph('Loading…'))],
    ['is busy', (page) => Object.assign(page.is, { busy: true })],
  ])('nothing is decided while a page %s', async (_, begin) => {
    const desktop = new FakeDesktop();
    const { window, page } = showPage(desktop, 'https://shop.example/', [button('Back')]);
    begin(page);
    window.repaint();
    expect((await play(desktop, ifNext, { stepTimeoutMs: 7000 })).code).toBe('timed_out');
    desktop.clock.after(6000, () => {
      Object.assign(page, { is: {}, children: [button('Next')] });
      window.repaint();
    });
    expect((await play(desktop, ifNext)).outputs.next).toBe(true);
  });

  test('a window that is painted for ever has settled once its words have', async () => {
    const desktop = new FakeDesktop();
    const window = desktop.show('Main', [label('Video')]);
    for (let ms = 0; ms < 20_000; ms += 100) desktop.clock.after(ms, () => window.repaint());
    desktop.clock.after(2000, () => window.root.children.push(button('Next')));
    expect((await play(desktop, ifNext)).outputs.next).toBe(true);
  });

  test('a file is not asked about while the app is still at work on the last input', async () => {
    const [desktop, file, said] = [new FakeDesktop(), join(temporaryFolder(), 'saved'), label('Ready')];
    const save = button('Save', () => {
      said.name = 'Saving...';
      desktop.clock.after(3000, () => {
        writeFileSync(file, '');
        said.name = 'Saved';
        window.repaint();
      });
    });
    const window = desktop.show('Main', [save, said]);
    expect((await play(desktop, [click('Save'), when({ file }, [set('saved', true)])])).outputs.saved).toBe(true);
  });

  test('what cannot be told takes neither branch', async () => {
    const desktop = new FakeDesktop();
    desktop.show('Main', [button('Next')]).showsTree = false;
    expect(await play(desktop, ifNext, { stepTimeoutMs: 4000 })).toMatchObject({
      code: 'expectation_failed',
      outputs: {},
    });
    expect((await run([when({ value: 'n/a', above: 5 }, [FAIL])])).error.message).toContain('"n/a" is not a number');
  });

  test('a window that is not open has nothing in it, and twins are there', async () => {
    const desktop = new FakeDesktop();
    desktop.show('Main', [button('Next'), button('Next')]);
    const inTip = when({ text: 'Hello', window: { title: 'Tip' } }, [set('tip', true)], [set('tip', false)]);
    expect((await play(desktop, [inTip, ...ifNext])).outputs).toEqual({ tip: false, next: true });
  });

  test.each([
    [{ value: '{{list}}', contains: 'A1' }, false],
    [{ value: '{{list}}', contains: 'A10' }, true],
    [{ value: '{{n}}', above: 1, below: '1,2' }, true],
    [{ value: '{{n}}', above: '{{n}}' }, false],
    [{ value: '{{n}}', equals: '1.1250' }, true],
    [{ value: 'a+b', matches: '^{{sum}}$' }, true],
    [{ value: 'aab', matches: '^{{sum}}$' }, false],
    [{ value: '{{ list | slice: 1 }}' }, false],
    [{ any: [{ value: 'x' }, { value: '{{ list.nothing }}' }] }, true],
    [{ all: [{ value: 'x' }, { value: '' }], absent: true }, true],
  ])('%j is %s', async (check, holds) => {
    const steps = [
      set('list', ['A10']),
      set('n', 1.125),
      set('sum', 'a+b'),
      when(check, [set('is', true)], [set('is', false)]),
    ];
    expect((await run(steps)).outputs.is).toBe(holds);
  });
});

describe('calls', () => {
  const called = {
    Shout: {
      name: 'Shout',
      params: { word: {}, mark: { default: '!' } },
      steps: [set('loud', '{{ word | upcase }}{{mark}}')],
    },
    Break: { name: 'Break', steps: [set('first', 1), FAIL], finally: [set('tidy', true)] },
  };

  test('a called task has names of its own, and gives its outputs', async () => {
    const result = await run(
      [set('loud', 'no'), { action: 'call', task: 'Shout', params: { word: '{{loud}}' }, as: 'got' }],
      { called },
    );
    expect(result.outputs).toEqual({ loud: 'no', got: { loud: 'NO!' } });
  });

  test('one that fails cleans up, and gives what it had', async () => {
    const result = await run([{ action: 'call', task: 'Break', as: 'got' }], { called });
    expect(result.outputs.got).toEqual({ first: 1, tidy: true });
    expect(pathsOf(result)).toEqual(['1.1 passed', '1.2 failed', '1.finally.1 passed', '1 failed']);
  });

  test('its window keys are its own, and the caller goes on in its own window', async () => {
    const desktop = new FakeDesktop();
    for (const title of ['One', 'Two'])
      desktop.show(title, [button('Go', () => desktop.received.push({ input: title }))]);
    const go = (title) => [{ action: 'window', title, key: 1 }, click('Go', { effect: {} })];
    const [window, press] = go('One');
    await play(desktop, [window, { action: 'call', task: 'Other' }, press], {
      called: { Other: { name: 'Other', steps: go('Two') } },
    });
    expect(inputsOn(desktop).filter((it) => it !== 'click Go')).toEqual(['Two', 'One']);
  });
});

describe('finally', () => {
  const tidied = (steps, more = {}) => ({ name: 'Test', steps, finally: [set('tidy', true)], ...more });
  const WAIT = { action: 'wait', ms: 5000 };

  test.each([
    ['a pass', tidied([WAIT]), undefined],
    ['a failure', tidied([FAIL]), 'expectation_failed'],
    ["the task's timeout", tidied([WAIT], { timeoutMs: 100 }), 'timed_out'],
    ["a loop's timeout", tidied([{ ...repeat(9, [WAIT]), timeoutMs: 12_000 }]), 'timed_out'],
  ])('is done after %s', async (_, task, code) =>
    expect(await run(task)).toMatchObject({ code, outputs: { tidy: true } }),
  );

  test('is not done after a cancel, a stop by the person, or a part of the task', async () => {
    const [desktop, abort] = [new FakeDesktop(), new AbortController()];
    desktop.show('Main', []);
    desktop.clock.after(100, () => abort.abort());
    const cancelled = await play(desktop, tidied([WAIT]), { signal: abort.signal });
    desktop.clock.after(100, () => desktop.person.press({ sleep: async () => {} }, 'Escape', {}));
    const stopped = await play(desktop, tidied([{ action: 'window', title: 'Main' }, WAIT]));
    const part = await play(desktop, tidied([WAIT, WAIT]), { to: 1 });
    expect([cancelled, stopped, part].map(({ code, outputs }) => [code, outputs])).toEqual([
      ['cancelled', {}],
      ['stopped_by_person', {}],
      [undefined, {}],
    ]);
  });

  test('after one of its steps fails, only close is still done, and the first failure is reported', async () => {
    const result = await run({
      name: 'Test',
      steps: [{ action: 'set', as: 'x', value: '{{ now.x }}' }],
      finally: [FAIL, set('tidy', true), { action: 'close' }],
    });
    expect(result.code).toBe('invalid_value');
    expect(pathsOf(result)).toEqual(['1 failed', 'finally.1 failed', 'finally.3 passed']);
  });

  test("a step's timeoutMs stands in for the run's", async () => {
    const result = await run([{ action: 'expect', window: { title: 'Never' }, timeoutMs: 700 }]);
    expect([result.code, result.elapsedMs]).toEqual(['expectation_failed', 700]);
  });
});

describe('close', () => {
  const CLOSE = { action: 'close' };
  const titlesOn = (desktop) => desktop.open.map(({ info }) => info.title);

  test('it leaves what was open before, and what the person opened meanwhile', async () => {
    const desktop = new FakeDesktop();
    const main = desktop.show('Main', [button('Options', () => desktop.show('Options', [], { owner: main }))]);
    desktop.clock.after(1000, () => desktop.show('Mail', []));
    const result = await play(desktop, [
      { action: 'window', title: 'Main' },
      click('Options'),
      { action: 'wait', ms: 2000 },
      CLOSE,
    ]);
    expect([result.status, titlesOn(desktop)]).toEqual(['passed', ['Mail', 'Main']]);
  });

  test('an app that asks before it closes is ended only if the run started it', async () => {
    const desktop = new FakeDesktop();
    const asking = (window) =>
      Object.assign(window, { onCloseRequest: () => desktop.show('Save?', [], { owner: window }) });
    desktop.installed.editor = () => asking(desktop.show('Draft', [], { class: 'Editor' }));
    expect((await play(desktop, [{ action: 'window', app: 'editor' }, CLOSE])).status).toBe('passed');
    expect(titlesOn(desktop)).toEqual([]);

    const mine = desktop.show('Mine', [button('New', () => asking(desktop.show('New', [], { pid: mine.info.pid })))]);
    expect((await play(desktop, [{ action: 'window', title: 'Mine' }, click('New'), CLOSE])).code).toBe('no_effect');
    expect(titlesOn(desktop)).toEqual(['New', 'Mine']);
  });
});

test('a window that opens with no room for its content is enlarged', async () => {
  const desktop = new FakeDesktop();
  desktop.installed.calc = () =>
    desktop.show('Sheet', [], { class: 'Calc', box: { x: 20, y: 20, width: 24, height: 26 } });
  await play(desktop, [{ action: 'window', app: 'calc' }]);
  expect(desktop.open[0].info.box.width).toBe(640);
});
