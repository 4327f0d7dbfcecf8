import { expect, test } from 'vitest';
import { until } from '../support/wait.ts';
import { expectFailed, expectPassed, handWritten, useStage } from './stage.ts';

const stage = useStage();
const BRIEF = { stepTimeoutMs: 2500 };
const editor = { action: 'window', app: 'mousepad' };
const save = { action: 'key', keys: 'ctrl+s' };
const openNote = (name: string, box?) =>
  stage.desktop.open('mousepad', [stage.desktop.write(name, '')], new RegExp(name), box);
const shownText = async () => (await stage.person.see({ role: 'text' })).text;

test('a dialog that was not in the recording stops the run and is named', async () => {
  const { desktop, product, person } = stage;
  await desktop.open('mousepad', [], /^Untitled/);
  const task = await product.learn(
    async () => {
      await person.type('new');
      await person.press('ctrl+s');
      await person.see({ role: 'push button', name: 'Save' });
      await person.type('plan.txt');
      await person.press('Return');
      await until('the file', () => desktop.read('plan.txt'));
    },
    { params: { file: 'plan.txt' } },
  );
  desktop.write('plan.txt', 'precious');
  const run = await product.play(task);
  expectFailed(run, 'unexpected_dialog');
  expect(run.error.message).toContain('already exists');
  expect(desktop.read('plan.txt')).toBe('precious');

  const refused = await product.request('POST', `/tasks/${task.id}/runs`, { params: { file: 'a\nb' } });
  expect(refused).toMatchObject({ status: 400, json: { detail: expect.stringContaining('Enter') } });
});

test('keys never go to another document than the recorded one', async () => {
  const { desktop, product, person } = stage;
  await openNote('diary.txt');
  const task = await product.learn(async () => {
    await person.type('entry');
    await person.press('ctrl+s');
  });
  await desktop.closeApps();
  desktop.write('diary.txt', '');
  await openNote('contract.txt');
  expectPassed(await product.play(task));
  expect([desktop.read('diary.txt'), desktop.read('contract.txt')]).toEqual(['entry', '']);
});

test('a half-typed command is left alone, and a new terminal opened', async () => {
  const { desktop, product, person } = stage;
  await desktop.open('xfce4-terminal', ['--disable-server'], /^Terminal/);
  await person.see({ role: 'terminal', text: /[$#] / });
  await person.type('touch half > ');
  const task = await handWritten(stage, [
    { action: 'window', app: 'terminal' },
    { action: 'type', text: 'echo whole > ~/whole' },
    { action: 'key', keys: 'Return' },
    { action: 'expect', file: '~/whole', equals: 'whole' },
  ]);
  const run = await product.play(task);
  expectPassed(run);
  expect(run.proof).toBe('file');
  expect(await desktop.windows()).toHaveLength(2);
  expect(desktop.read('half')).toBeUndefined();
});

test('the bare prompt of one terminal is not taken for that of its twin behind it', async () => {
  const { desktop, product, person } = stage;
  const open = async (folder: string, prompt: RegExp) => {
    desktop.launch('xfce4-terminal', ['--geometry=80x24+100+100', '--title=Twin', `--working-directory=${folder}`]);
    await person.see({ role: 'terminal', text: prompt, focused: true });
  };
  await open(desktop.home, /~[$#] /);
  await person.type('touch other > ');
  await open('/usr', /usr[$#] /);
  const task = await handWritten(stage, [
    { action: 'window', app: 'terminal', cwd: '~' },
    { action: 'type', text: 'echo whole > twin' },
    { action: 'key', keys: 'Return' },
    { action: 'expect', file: '~/twin', equals: 'whole' },
  ]);
  expectPassed(await product.play(task));
});

test('a minimized window is restored, and a target off both monitors is brought onto one', async () => {
  const { desktop, product } = stage;
  await desktop.run('xrandr', '--setmonitor', 'left', '720/190x900/238+0+0', 'none');
  await desktop.run('xrandr', '--setmonitor', 'right', '720/190x500/132+720+0', 'none');
  try {
    const { id } = await openNote('far.txt', [760, 600, 600, 280]);
    await desktop.run('xdotool', 'windowminimize', '--sync', id);
    const menu = (role, name) => ({ action: 'click', target: { role, name } });
    expectPassed(
      await product.play(
        await handWritten(stage, [
          editor,
          { action: 'type', text: 'x' },
          menu('menu', 'File'),
          menu('menu item', 'Save'),
        ]),
      ),
    );
    expect(desktop.read('far.txt')).toBe('x');
  } finally {
    for (const name of ['left', 'right']) await desktop.run('xrandr', '--delmonitor', name);
  }
});

test('a frozen app fails the run with no key sent, and holds up no other app', async () => {
  const { product } = stage;
  const { pid } = await openNote('ice.txt');
  await stage.desktop.freeze(pid);
  try {
    expectFailed(
      await product.play(await handWritten(stage, [editor, { action: 'type', text: 'x' }]), BRIEF),
      'app_not_responding',
    );
    const other = await handWritten(stage, [
      { action: 'window', app: 'zenity', args: ['--question'] },
      { action: 'click', target: { role: 'push button', name: 'Yes' } },
    ]);
    expectPassed(await product.play(other));
  } finally {
    process.kill(pid, 'SIGCONT');
  }
  expect(await shownText()).toBe('');
});

test('a locked screen fails the run before any key is sent', async () => {
  const { desktop, product } = stage;
  await openNote('locked.txt');
  const locker = `import tkinter as tk, pathlib
root = tk.Tk(); root.overrideredirect(True); root.geometry('1440x900+0+0'); root.wait_visibility(); root.grab_set_global()
root.bind('<Key>', lambda event: pathlib.Path('keys').touch()); root.update(); pathlib.Path('ready').write_text('1'); root.mainloop()`;
  desktop.launch('/usr/bin/python3', ['-c', locker]);
  await until('the lock', () => desktop.read('ready'));
  expectFailed(await product.play(await handWritten(stage, [editor, { action: 'type', text: 'x' }])), 'desktop_locked');
  expect(desktop.read('keys')).toBeUndefined();
});

test("the person's own key halts a run", async () => {
  const { product, person } = stage;
  await openNote('halt.txt');
  const run = await product.submit(
    await handWritten(stage, [editor, { action: 'wait', ms: 30_000 }, { action: 'type', text: 'late' }]),
  );
  await until('the wait', async () => (await product.get(`/runs/${run.id}`)).steps[1].status === 'running');
  // The watch on the person begins beside the first step, so a key in the run's first instant may come before it.
  await until('the halt', async () => {
    await person.press('End');
    return (await product.get(`/runs/${run.id}`)).status !== 'running';
  });
  expectFailed(await product.ended(run), 'stopped_by_person');
  expect(await shownText()).toBe('');
});

test('a dry run sends nothing, and a run can start in the middle', async () => {
  const { desktop, product } = stage;
  await openNote('debug.txt');
  const task = await handWritten(stage, [
    editor,
    { action: 'type', text: 'one' },
    { action: 'click', target: { role: 'text' } },
    { action: 'type', text: 'two' },
    save,
  ]);
  const dry = await product.play(task, { from: 3, dryRun: true });
  expectPassed(dry);
  expect(dry.steps).toMatchObject([{ order: 3, locator: 'atspi', box: { width: expect.any(Number) } }]);
  expectPassed(await product.play(task, { from: 2, dryRun: true }));
  expect(await shownText()).toBe('');
  expectPassed(await product.play(task, { from: 4 }));
  expect(desktop.read('debug.txt')).toBe('two');
});

test('an app that is not installed is named', async () => {
  const run = await stage.product.play(await handWritten(stage, [{ action: 'window', app: 'no-such-app' }]));
  expectFailed(run, 'app_not_started');
  expect(run.error.message).toContain('no-such-app');
});
