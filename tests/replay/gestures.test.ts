import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { childOf } from '../support/processes.ts';
import { sleep, until } from '../support/wait.ts';
import { descriptions, expectPassed, storedAnywhere, useStage } from './stage.ts';

// Over VNC, whose server is the one that people record on from afar.
const stage = useStage({ server: 'vnc' });

async function openThunar(folder: string) {
  const { desktop } = stage;
  await desktop.useListView();
  await desktop.open('thunar', [join(desktop.home, folder)], new RegExp(`^${folder}`), [80, 60, 900, 560]);
}

test('typos are folded, idle clicks dropped, and a submenu is opened by a hover', async () => {
  const { desktop, product, person } = stage;
  await desktop.open('mousepad', [desktop.write('note.txt', '')], /note\.txt/, [100, 80, 800, 500]);
  const task = await product.learn(
    async () => {
      await person.click({ role: 'text' });
      await person.type('hello wrl');
      await person.press('BackSpace', 'BackSpace');
      await person.type('orld {{x}}');
      await person.click({ role: 'menu', name: 'Help' });
      await person.press('Escape');
      await person.click({ x: 150, y: 165 }, { count: 3 });
      await person.press('ctrl+a');
      await person.click({ role: 'menu', name: 'Edit' });
      await person.hover({ role: 'menu', name: 'Convert' });
      await person.click({ role: 'menu item', name: 'To Uppercase' });
      await person.press('ctrl+s');
    },
    { params: { who: 'world' } },
  );
  expect(desktop.read('note.txt')).toBe('HELLO WORLD {{X}}');
  expect(descriptions(task).slice(1)).toEqual([
    'Click the text field',
    'Type "hello {{who}} {{"{{"}}x}}" into the text field',
    'Triple-click the text field',
    'Press Ctrl+A',
    'Click the "Edit" menu',
    'Point at the "Convert" menu',
    'Click the "To Uppercase" menu item',
    'Press Ctrl+S',
    'Expect that the file ~/note.txt was written and is not empty',
  ]);

  const frames = (await product.get(`/recordings/${task.recordingId}/frames`)).items;
  const edit = frames.find((frame) => frame.target?.name === 'Edit');
  expect(edit).toMatchObject({
    window: { class: 'Mousepad', command: ['mousepad', expect.any(String)], accessible: true },
    focus: { element: { role: 'text' } },
  });
  expect(edit.event.point.y).toBeLessThan(40);
  for (const link of Object.values(edit.screenshots))
    expect((await product.request('GET', link)).type).toBe('image/jpeg');

  await desktop.closeApps();
  desktop.write('note.txt', '');
  expectPassed(await product.play(task, { params: { who: 'café {{who}}' } }));
  expect(desktop.read('note.txt')).toBe('HELLO CAFÉ {{WHO}} {{X}}');
});

test('files are picked with a modifier and dragged to a folder, wherever they are listed', async () => {
  const { desktop, product, person } = stage;
  const furnish = (names: string[]) => {
    rmSync(join(desktop.home, 'Desk'), { recursive: true, force: true });
    mkdirSync(join(desktop.home, 'Desk/Done'), { recursive: true });
    for (const name of names) desktop.write(`Desk/${name}`, name);
  };
  const done = () => readdirSync(join(desktop.home, 'Desk/Done'));
  furnish(['a.txt', 'b.txt', 'c.txt']);
  await openThunar('Desk');
  const task = await product.learn(async () => {
    await person.click({ role: 'table cell', name: 'a.txt' });
    await person.click({ role: 'table cell', name: 'c.txt' }, { holding: ['ctrl'] });
    await person.drag({ role: 'table cell', name: 'c.txt' }, { role: 'table cell', name: 'Done' });
    await until('the move', () => done().length === 2);
  });
  expect(descriptions(task).slice(2)).toEqual([
    'Ctrl-click the "c.txt" item',
    'Drag the "c.txt" item to the "Done" item',
    'Expect that the file ~/Desk/Done/a.txt was written and is not empty',
    'Expect that the file ~/Desk/Done/c.txt was written and is not empty',
  ]);
  await desktop.closeApps();
  furnish(['0.txt', 'a.txt', 'aa.txt', 'b.txt', 'c.txt']);
  expectPassed(await product.play(task));
  await until('the move', () => done().length === 2);
  expect(done()).toEqual(['a.txt', 'c.txt']);
});

test('a parameter chooses a file among thousands, far out of sight', async () => {
  const { desktop, product, person } = stage;
  for (let i = 1; i <= 2000; i++) desktop.write(`Many/file ${i}.txt`, '');
  await openThunar('Many');
  const { box } = await desktop.place(/^Many/);
  await sleep(1500);
  const task = await product.learn(async () => {
    const row = { x: box.x + 300, y: box.y + 200 };
    await person.scroll(row, 'down', 2);
    await person.click(row);
    await person.press('F2');
    await desktop.window(/^Rename/);
    await person.press('ctrl+a');
    await person.type('zzz');
    await person.press('Return');
    await until('the new name', () => existsSync(join(desktop.home, 'Many/zzz')));
  });
  const { name } = task.steps[2].target;
  expect(existsSync(join(desktop.home, 'Many', name))).toBe(false);
  const general = await product.must(201, 'POST', `/recordings/${task.recordingId}/analyze`, {
    name: 'Rename',
    params: { from: name, to: 'zzz' },
  });
  expectPassed(await product.play(general, { params: { from: 'file 1717.txt', to: 'found' } }));
  expect(['found', 'file 1717.txt'].map((it) => existsSync(join(desktop.home, 'Many', it)))).toEqual([true, false]);
});

test('a password at a prompt with echo off becomes a secret, and a parameter stays one argument', async () => {
  const { desktop, product, person } = stage;
  desktop.write(
    'ask',
    'sleep 0.3; stty -echo; printf "Say it: "; read -r word; stty echo; printf "%s|" "$word" "$@" > answer',
  );
  await desktop.open('xfce4-terminal', ['--disable-server'], /^Terminal/);
  await person.see({ role: 'terminal', text: /[$#] / });
  const task = await product.learn(
    async () => {
      await person.type('sh ask one "two"');
      await person.press('Return');
      await person.see({ role: 'terminal', text: /Say it: / });
      await person.type('k7x9q2zzw');
      await person.press('Return');
      await until('the answer', () => desktop.read('answer'));
    },
    { params: { a: 'one', b: 'two' } },
  );
  expect(task.params.password).toMatchObject({ secret: true });
  const params = { a: "it's; rm -rf x *", b: 'say "$HOME"!! `id`', password: "p4 $s'w0rd" };
  expectPassed(await product.play(task, { params }));
  expect(desktop.read('answer')).toBe(`${params.password}|${params.a}|${params.b}|`);
  expect([...storedAnywhere(stage, 'k7x9q2zzw'), ...storedAnywhere(stage, 'w0rd')]).toEqual([]);
});

test('an app with no tree is warned of, and what it shows as bullets is a secret', async () => {
  const { desktop, product, person } = stage;
  const form = `import tkinter as tk
root = tk.Tk(className='Login'); root.title('Login')
for show in ('', '*'): tk.Entry(root, show=show).pack(pady=20)
root.mainloop()`;
  const { box } = await desktop.open('/usr/bin/python3', ['-c', form], /^Login/, [200, 200, 300, 160]);
  const task = await product.learn(async () => {
    await until('the warning', async () =>
      (await product.get('/recordings')).items[0].warnings.join().includes('no accessibility tree'),
    );
    await person.click({ x: box.x + 150, y: box.y + 30 });
    await person.type('margit');
    await person.press('Tab');
    await person.type('w8');
    await person.type('c3vv1y');
  });
  expect(task.steps.filter((step) => step.action === 'type').map((step) => step.text)).toEqual([
    'margit',
    '{{password}}',
  ]);
  expect(storedAnywhere(stage, 'c3vv1y')).toEqual([]);
});

/** Records while the worker is stopped, so that it hears of the input and of the apps' answers all at once. */
function learnLate(demonstrate) {
  const worker = childOf(stage.product.pid, /worker/);
  return stage.product.learn(async () => {
    process.kill(worker, 'SIGSTOP');
    await demonstrate().finally(() => process.kill(worker, 'SIGCONT'));
  });
}

test('a first key that is heard late is not taken for later than the title that it changed', async () => {
  const { desktop, person } = stage;
  await desktop.open('mousepad', [], /^Untitled/);
  const task = await learnLate(async () => {
    await person.type('a');
    await desktop.window(/^\*Untitled/);
  });
  expect(task.steps[0]).toMatchObject({ action: 'window', title: expect.stringMatching(/^Untitled/) });
});

test('a copy is put down to the key that made it, however late that is heard', async () => {
  const { desktop, person } = stage;
  await desktop.open('mousepad', [desktop.write('copy.txt', 'Some words')], /copy\.txt/);
  const task = await learnLate(async () => {
    await person.press('ctrl+a');
    await person.press('ctrl+c');
    await until('the copy', () => desktop.run('xclip', '-o', '-selection', 'clipboard'));
  });
  expect(task.steps.filter((step) => step.effect?.clipboard).map((step) => step.keys)).toEqual(['ctrl+c']);
});

test('a recorder that is starved of time still knows which window got the keys', async () => {
  const { desktop, person } = stage;
  const { box } = await desktop.open('mousepad', [desktop.write('late.txt', '')], /late\.txt/, [60, 60, 500, 400]);
  await desktop.open('zenity', ['--entry', '--title=Other'], /^Other/, [700, 100, 300, 150]);
  const task = await learnLate(async () => {
    await person.click({ x: box.x + 200, y: box.y + 200 });
    await person.type('here');
  });
  expect(task.steps.map((step) => [step.action, (step.window ?? step).class])).toEqual(
    ['window', 'click', 'type'].map((action) => [action, 'Mousepad']),
  );
});

test('with the mouse buttons swapped, a slide from one menu to another is recorded and replayed', async () => {
  const { desktop, product, person } = stage;
  const open = () => desktop.open('mousepad', [desktop.write('slide.txt', 'old')], /slide\.txt/, [100, 80, 800, 500]);
  await open();
  await desktop.run('xmodmap', '-e', 'pointer = 3 2 1');
  onTestFinished(() => desktop.run('xmodmap', '-e', 'pointer = default'));
  const task = await product.learn(async () => {
    await person.click({ role: 'menu', name: 'File' }, { button: 3 });
    await person.moveTo({ role: 'menu', name: 'Edit' });
    await person.click({ role: 'menu item', name: 'Select All' }, { button: 3 });
    await person.type('new');
    await person.press('ctrl+s');
    await until('the file', () => desktop.read('slide.txt') === 'new');
  });
  expect(descriptions(task).slice(1, 4)).toEqual([
    'Click the "File" menu',
    'Point at the "Edit" menu',
    'Click the "Select All" menu item',
  ]);
  await desktop.closeApps();
  await open();
  expectPassed(await product.play(task));
  expect(desktop.read('slide.txt')).toBe('new');
});
