// Tasks that meet the same controls in another state, or with another meaning.
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { until } from '../support/wait.ts';
import {
  descriptions,
  expectFailed,
  expectPassed,
  handWritten,
  openChromium,
  useStage,
  useZenity,
  visit,
} from './stage.ts';

const stage = useStage();
const BRIEF = { stepTimeoutMs: 3000 };

const { zenity, answer } = useZenity(stage);

async function openFolder(names: string[]) {
  const { desktop } = stage;
  await desktop.closeApps();
  rmSync(join(desktop.home, 'Desk'), { recursive: true, force: true });
  for (const name of names) desktop.write(`Desk/${name}`, 'x');
  await desktop.open('thunar', [join(desktop.home, 'Desk')], /^Desk/, [80, 60, 900, 560]);
}
const left = () => readdirSync(join(stage.desktop.home, 'Desk')).join();

test('a row that is ticked already stays ticked', async () => {
  const { product, person } = stage;
  const list = '--list --checklist --height 400 --column Buy --column Item';
  await zenity(`${list} FALSE Apples FALSE Pears`);
  const task = await product.learn(async () => {
    const box = await person.see({ role: 'table cell', name: '', near: { name: 'Pears' } });
    await person.hover(box);
    await person.click(box);
    await person.click({ name: 'OK' });
  });
  for (const ticked of ['TRUE', 'FALSE']) {
    await zenity(`${list} ${ticked} Pears FALSE Plums`);
    expectPassed(await product.play(task));
    expect(await answer()).toBe('Pears\n0\n');
  }
});

test('a menu item that is ticked already stays ticked', async () => {
  const { desktop, product, person } = stage;
  await openFolder(['a.txt']);
  const task = await product.learn(async () => {
    await person.click({ role: 'menu', name: 'View' });
    await person.click({ name: /^Show Hidden Files/ });
    await person.press('ctrl+shift+n');
    await desktop.window(/^Create/);
  });
  await person.press('Escape');
  const run = await product.play(task);
  expectPassed(run);
  expect(run.steps[2].log).toContain('It is checked already');
});

test('a menu item whose tick only the pixels show stays ticked too', async () => {
  const { desktop, product, person } = stage;
  await desktop.open('mousepad', [], /Mousepad/, [100, 80, 800, 500]);
  const task = await product.learn(async () => {
    await person.click({ role: 'menu', name: 'View' });
    await person.click({ name: /^Statusbar/ });
    await person.see({ role: 'status bar' });
  });
  const run = await product.play(task);
  expectPassed(run);
  expect(run.steps[2].log).toContain('It is checked already');
  await person.see({ role: 'status bar' });
});

test('so does a tick box in a form with no tree', async () => {
  const { desktop, product, person } = stage;
  const open = async (ticked: number) => {
    await desktop.closeApps();
    const script = desktop.write(
      'form.py',
      `import tkinter as tk
root = tk.Tk()
root.title('Parcel')
rush = tk.IntVar(value=${ticked})
tk.Checkbutton(root, text='Rush delivery', variable=rush).place(x=20, y=20)
tk.Button(root, text='Send', command=lambda: root.title(f'Sent {rush.get()}')).place(x=20, y=80)
root.mainloop()`,
    );
    return desktop.open('/usr/bin/python3', [script], /^Parcel/, [100, 100, 300, 200]);
  };
  const { x, y } = (await open(0)).box;
  const task = await product.learn(async () => {
    await person.click({ x: x + 70, y: y + 30, width: 2, height: 2 });
    await person.click({ x: x + 45, y: y + 95, width: 2, height: 2 });
    await desktop.window(/^Sent 1/);
  });
  for (const ticked of [1, 0]) {
    await open(ticked);
    expectPassed(await product.play(task, { stepTimeoutMs: 10_000 }));
    await desktop.window(/^Sent 1/);
  }
});

test('a path is typed into a file chooser', async () => {
  const { desktop, product, person } = stage;
  await desktop.open('mousepad', [], /Mousepad/, [100, 80, 800, 500]);
  const path = desktop.write('one.txt', '');
  desktop.write('two.txt', '');
  const task = await product.learn(
    async () => {
      await person.press('ctrl+o');
      await desktop.place(/^Open/);
      await person.see({ role: 'push button', name: 'Open' });
      await person.type('/');
      await person.see({ role: 'text', text: /^\// });
      await person.type(path.slice(1));
      await person.press('Return');
      await desktop.window(/one\.txt/);
    },
    { params: { file: 'one.txt' } },
  );
  const run = await product.play(task, { params: { file: 'two.txt' }, stepTimeoutMs: 10_000 });
  expectPassed(run);
  await desktop.window(/two\.txt/);
});

test('a press on the icon of a file means that file, and no other with the same icon', async () => {
  const { product, person } = stage;
  await openFolder(['old.txt']);
  const task = await product.learn(async () => {
    const view = await person.see({ role: /layered pane|directory pane/ });
    await person.click({ x: view.x + 45, y: view.y + 35 });
    await person.press('shift+Delete');
    await person.click({ role: 'push button', name: 'Delete' });
  });
  expect(descriptions(task)[1]).toBe('Click "old.txt"');
  await openFolder(['odd.txt']);
  expect((await product.play(task, BRIEF)).status).toBe('failed');
  expect(left()).toBe('odd.txt');
  await openFolder(['a.txt', 'odd.txt', 'old.txt']);
  expectPassed(await product.play(task));
  await until('the file to go', () => left() === 'a.txt,odd.txt');
});

test('a file that was picked by arrow keys is deleted by its name, not its place', async () => {
  const { desktop, product, person } = stage;
  await desktop.useListView();
  await openFolder(['a.txt', 'old.txt']);
  const task = await product.learn(async () => {
    await person.click({ name: 'a.txt' });
    await person.press('Down');
    await person.press('shift+Delete');
    await person.click({ role: 'push button', name: 'Delete' });
  });
  await openFolder(['a.txt', 'keep.txt', 'old.txt']);
  expect((await product.play(task, BRIEF)).status).toBe('failed');
  expect(left()).toBe('a.txt,keep.txt,old.txt');
  await openFolder(['a.txt', 'old.txt', 'z.txt']);
  expectPassed(await product.play(task));
  await until('the file to go', () => left() === 'a.txt,z.txt');
});

test('commands are entered in a terminal that has no tree', async () => {
  const { desktop, product, person } = stage;
  await desktop.open('xterm', [], /./);
  const task = await product.learn(
    async () => {
      for (const command of ['mkdir first', 'echo hi > first/note']) {
        await person.type(command);
        await person.press('Return');
      }
    },
    { params: { folder: 'first' } },
  );
  expectPassed(await product.play(task, { params: { folder: 'the second' } }));
  await until('the note', () => desktop.read('the second/note') === 'hi\n');
});

test("a box that was ticked by its label's words stays ticked, and the blank beside them ticks nothing", async () => {
  const { desktop, product, person, site } = stage;
  const box = (name: string, ticked: string) =>
    `<label><input type="checkbox" name="${name}" ${ticked}> ${name}</label>`;
  const form = (ticked = '') => [
    'Order',
    `<form method="post"><div>${box('wrapping', ticked)}</div><div>${box('rush', '')}</div><button>Send</button></form>`,
  ];
  site.pages['/'] = form();
  await openChromium(stage, 'Order');
  const task = await product.learn(async () => {
    const [wrapping, rush] = [await person.see({ name: 'wrapping' }), await person.see({ name: 'rush' })];
    await person.click({ ...wrapping, x: wrapping.x + 40 });
    await person.click({ ...rush, x: rush.x + 200 });
    await person.click({ role: 'push button', name: 'Send' });
    await desktop.window(/^Received/);
  });
  expect(descriptions(task).filter((it) => it.includes('check box'))).toEqual([expect.stringContaining('"wrapping"')]);
  expect(task.steps.find(({ action }) => action === 'click').effect.state).toMatchObject({ checked: true });
  for (const ticked of ['checked', '']) {
    await visit(stage, form(ticked));
    expectPassed(await product.play(task, { stepTimeoutMs: 10_000 }));
    expect(site.posts.at(-1)).toEqual({ wrapping: 'on' });
  }
});

test.each([
  ['moved off the page', 'position: absolute; left: -9999px'],
  ['hidden altogether', 'display: none'],
])('a tick box that is %s and drawn by its label stays ticked', async (_, style) => {
  const { desktop, product, person, site } = stage;
  const form = (ticked = '') => [
    'Order',
    `<style>label::before { content: ""; display: inline-block; width: 16px; height: 16px; margin-right: 8px;
      border: 1px solid #555; vertical-align: middle; line-height: 16px; text-align: center }
    :checked + label::before { background: radial-gradient(#000 30%, #fff 35%) }</style>
    <form method="post"><button>Send</button><p><input id="w" type="checkbox" name="wrap" style="${style}" ${ticked}>
    <label for="w">Gift wrapping</label></p></form>`,
  ];
  site.pages['/'] = form();
  await openChromium(stage, 'Order');
  const task = await product.learn(async () => {
    const send = await person.see({ role: 'push button', name: 'Send' });
    await person.click({ x: send.x + 70, y: send.y + send.height + 25, width: 2, height: 2 });
    await person.click({ role: 'push button', name: 'Send' });
    await desktop.window(/^Received/);
  });
  for (const ticked of ['checked', '']) {
    await visit(stage, form(ticked));
    expectPassed(await product.play(task, { stepTimeoutMs: 10_000 }));
    expect(site.posts.at(-1)).toEqual({ wrap: 'on' });
  }
});

test('Tab goes on from a box that was ticked already; another question is not confirmed; an error page is no success', async () => {
  const { desktop, product, person, site } = stage;
  const form = (question: string, ticked = '', action = 'method="post"') => [
    'Order',
    `<form ${action} onsubmit="return confirm('${question}')"><label><input type="checkbox" name="rush" ${ticked}>Rush</label>
    <input aria-label="Count" name="count"><button>Send</button></form>`,
  ];
  const show = (page: string[]) => visit(stage, page);
  site.pages['/'] = form('Send order 17 to Alder?');
  await openChromium(stage, 'Order');
  const task = await product.learn(async () => {
    await person.click({ role: 'check box' });
    await person.press('Tab');
    await person.type('3');
    await person.click({ role: 'push button', name: 'Send' });
    await person.click({ role: 'push button', name: 'OK' });
    await desktop.window(/^Received/);
  });

  await show(form('Send order 17 to Alder?', 'checked'));
  expectPassed(await product.play(task, { stepTimeoutMs: 10_000 }));

  site.pages['/broken?rush=on&count=3'] = ['502 Bad Gateway', ''];
  await show(form('Send order 17 to Alder?', '', 'action="/broken"'));
  expectFailed(await product.play(task, BRIEF), 'expectation_failed');

  await show(form('Send order 18 to Alder?'));
  const other = await product.play(task, BRIEF);
  expect(other.error?.message).toContain('Send order 18 to Alder?');
  expect(site.posts).toEqual(Array(2).fill({ rush: 'on', count: '3' }));
});

test('a GTK 3 tab is known by its name when it is pressed beside its words, and its close button is not taken for it', async () => {
  const { desktop, product, person } = stage;
  const files = ['first', 'second', 'third'].map((it) => desktop.write(`${it}.txt`, it));
  await desktop.open('mousepad', ['--opening-mode=tab', ...files], /third\.txt/, [100, 80, 800, 500]);
  const task = await product.learn(async () => {
    const tab = await person.see({ role: 'page tab', name: 'first.txt' });
    await person.click({ x: tab.x - 5, y: tab.y + tab.height / 2 });
    await person.click({ x: tab.x + tab.width + 19, y: tab.y + tab.height / 2 });
    await desktop.window(/second\.txt/);
  });
  const [choosing, closing] = task.steps.filter((it) => it.action === 'click');
  expect(choosing.description).toBe('Click the "first.txt" tab');
  expect(closing.target.role).not.toBe('page tab');
});

test('a row that the page makes anew when it is clicked is seen to be selected, and another in its place is not', async () => {
  const page = (name: string) => [
    'Staff',
    `<div role="listbox" aria-label="People" onclick="this.innerHTML = '<div role=option aria-selected=true>${name}</div>'">
    <div role="option" aria-selected="false">Alder</div></div>`,
  ];
  const click = {
    action: 'click',
    target: { role: 'list item', name: 'Alder' },
    effect: { state: { selected: true } },
  };
  stage.site.pages['/'] = page('Alder');
  await openChromium(stage, 'Staff');
  const task = await handWritten(stage, [{ action: 'window', title: 'Staff - Chromium' }, click]);
  expectPassed(await stage.product.play(task, { stepTimeoutMs: 10_000 }));
  await visit(stage, page('Birch'));
  expectFailed(await stage.product.play(task, { stepTimeoutMs: 3000 }), 'no_effect');
});
