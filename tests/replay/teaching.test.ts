// Loops and marks that are taught by one demonstration, on real apps.
import { join } from 'node:path';
import { MARK_KEYS } from '@reprise/schema';
import sharp from 'sharp';
import { expect, onTestFinished, test } from 'vitest';
import { prepareOffice } from '../support/apps.ts';
import { until } from '../support/wait.ts';
import { descriptions, expectPassed, openChromium, useStage } from './stage.ts';

const stage = useStage();

const PEOPLE = [
  ['Alder', 'Oslo'],
  ['Birch and Sons', 'New York'],
  ['Cedar', 'Lima'],
];
const table = (rows: string[][]) =>
  `<table cellpadding="6"><tr><th>Name</th><th>Home town</th></tr>${rows.map((row) => `<tr><td>${row.join('</td><td>')}</td></tr>`).join('')}</table>`;
const inLoop = (task) => descriptions(task.steps.at(-1));

async function openSheet(rows: string[][]) {
  const { desktop, person } = stage;
  const cell = (text: string) =>
    `<table:table-cell office:value-type="string"><text:p>${text}</text:p></table:table-cell>`;
  const spaces = ['office', 'table', 'text'].map(
    (it) => `xmlns:${it}="urn:oasis:names:tc:opendocument:xmlns:${it}:1.0"`,
  );
  const path = desktop.write(
    'people.fods',
    `<?xml version="1.0"?><office:document office:mimetype="application/vnd.oasis.opendocument.spreadsheet" ${spaces.join(' ')}>
    <office:body><office:spreadsheet><table:table table:name="Sheet1"><table:table-column/>
    ${rows.map((row) => `<table:table-row>${row.map(cell).join('')}</table:table-row>`).join('')}
    </table:table></office:spreadsheet></office:body></office:document>`,
  );
  prepareOffice(desktop);
  await desktop.open('soffice', ['--norestore', '--nologo', path], /^people/, [560, 20, 700, 560]);
  const grid = await person.see({ role: 'table', name: /Sheet1/ });
  return (column: number, row: number) => ({ x: grid.x + 50 + 85 * column, y: grid.y + 8 + 17 * (row + 1) });
}

test('every row of a Calc sheet goes into a web form, by copying one cell and typing another', async () => {
  const { site, person, product } = stage;
  site.pages['/'] = [
    'Guests',
    `<form onsubmit="add(event)"><p><label>Guest <input name="guest"></label><p><label>From <input name="from"></label>
    <p><button>Add</button></form><p role="status" id="answer"></p>
    <script>async function add(event) {
      event.preventDefault();
      const body = new URLSearchParams(new FormData(event.target));
      await fetch('/add', { method: 'POST', body });
      event.target.reset();
      answer.textContent = body.get('guest') + ' was added.';
    }</script>`,
  ];
  await openChromium(stage, 'Guests');
  const cellAt = await openSheet([['Name', 'Home town'], ...PEOPLE]);
  const task = await product.learn(
    async () => {
      await person.click(cellAt(0, 1));
      await person.press('ctrl+c');
      await person.click({ x: 400, y: 650 });
      await person.click({ role: 'entry', name: 'Guest' });
      await person.press('ctrl+v', 'Tab');
      await person.type('Oslo');
      await person.click({ role: 'push button', name: 'Add' });
      await until('the post', () => site.posts.length);
    },
    { each: 'Alder' },
  );
  expect(inLoop(task)).toContain('Type "{{row.Name}}" into the "Guest" field');
  expect(task.analysis.outcome).toMatchObject([{ description: expect.stringContaining('{{row.Name}} was added.') }]);
  site.posts.length = 0;
  expectPassed(await product.play(task));
  expect(site.posts).toEqual(PEOPLE.map(([guest, from]) => ({ guest, from })));
});

test('every row of a web table goes into the next free row of a Calc sheet', async () => {
  const { desktop, site, person, product } = stage;
  site.pages['/'] = ['People', table(PEOPLE)];
  await openChromium(stage, 'People');
  const cellAt = await openSheet([
    ['Who', 'Where'],
    ['Oak', 'Rome'],
  ]);
  const saved = () =>
    [...(desktop.read('people.fods') ?? '').split('<office:body>')[1].matchAll(/<text:p>(.*?)</g)].map(([, it]) => it);
  const task = await product.learn(
    async () => {
      await person.click(cellAt(0, 2));
      await person.type('Cedar');
      await person.press('Tab');
      await person.type('Lima');
      await person.press('Return', 'ctrl+s');
      await until('the saved sheet', () => saved().includes('Lima'));
    },
    { each: 'Cedar' },
  );
  expect(task.analysis.loops).toMatchObject([{ each: 'Cedar', columns: ['Name', 'Home town'], rows: 3 }]);
  expectPassed(await product.play(task));
  expect(saved()).toEqual(['Who', 'Where', 'Oak', 'Rome', 'Cedar', 'Lima', ...PEOPLE.flat()]);
});

test('every row of a web table goes into a text editor, although a double click took only one word', async () => {
  const { desktop, site, person, product } = stage;
  site.pages['/'] = ['People', table(PEOPLE)];
  await openChromium(stage, 'People');
  await desktop.open('mousepad', [desktop.write('people.txt', '')], /people.txt/, [700, 300, 600, 400]);
  const task = await product.learn(
    async () => {
      const name = await person.see({ role: 'table cell', name: 'Alder' });
      await person.doubleClick({ x: name.x + 20, y: name.y + name.height / 2 });
      await person.press('ctrl+c');
      await person.click({ x: 1200, y: 600 });
      await person.press('ctrl+End', 'ctrl+v');
      await person.type(' lives in Oslo');
      await person.press('Return', 'ctrl+s');
      await until('the file', () => desktop.read('people.txt'));
    },
    { each: 'Alder' },
  );
  expectPassed(await product.play(task));
  expect(desktop.read('people.txt')).toBe(
    [PEOPLE[0], ...PEOPLE].map(([name, town]) => `${name} lives in ${town}\n`).join(''),
  );
});

test('`reprise record` offers a loop over rows that lead to pages of their own, and mends one of its steps', async () => {
  const { site, person, product } = stage;
  const towns = PEOPLE.map(([, town]) => `<option>${town}`).join('');
  const showPages = (button: string) => {
    site.pages['/'] = ['People', table(PEOPLE.map(([name, town], i) => [`<a href="/people/${i}">${name}</a>`, town]))];
    for (const [i, [name]] of PEOPLE.entries())
      site.pages[`/people/${i}`] = [
        name,
        `<p><label>Office <select id="office"><option>None${towns}</select></label><p role="status" id="answer"></p>
        <button onclick="move()">${button}</button> <a href="/">All people</a>
        <script>async function move() {
          await fetch('/', { method: 'POST', body: new URLSearchParams({ name: '${name}', office: office.value }) });
          answer.textContent = 'Moved to ' + office.value + '.';
        }</script>`,
      ];
  };
  async function record(words: string[], work: () => Promise<unknown>, answers: string) {
    const recording = product.spawnCli(['record', ...words]);
    await until('the recording', () => recording.seen.stderr.includes('Recording'));
    await work();
    recording.child.kill('SIGINT');
    recording.child.stdin.end(answers);
    const { code, stdout, stderr } = await recording.done;
    expect(code, stderr).toBe(0);
    return stdout;
  }
  showPages('Move');
  await openChromium(stage, 'People');
  const shown = await record(
    ['Move'],
    async () => {
      await person.click({ role: 'link', name: 'Alder' });
      await person.click({ role: 'combo box' });
      await person.click({ name: 'Oslo' });
      await person.click({ role: 'push button', name: 'Move' });
      await until('the post', () => site.posts.length);
      await person.click({ role: 'link', name: 'All people' });
      await person.see({ role: 'heading', name: 'People' });
    },
    '\n\neach\ny\n',
  );
  expect(shown).toContain('"Alder", one of 3 rows');
  const task = await product.get('/tasks/Move');
  const at = task.steps.at(-1).steps.findIndex(({ target }) => target?.name === 'Move') + 1;

  showPages('Transfer');
  await person.click({ role: 'link', name: 'Cedar' });
  const point = () => person.hover({ role: 'push button', name: 'Transfer' }).then(() => person.press(MARK_KEYS.point));
  await record(['--into', 'Move', '--from', `3.${at}`, '--point'], point, 'y\n');
  await person.click({ role: 'link', name: 'All people' });
  site.posts.length = 0;
  expectPassed(await product.play(task));
  expect(site.posts).toEqual(PEOPLE.map(([name, office]) => ({ name, office })));
});

test('the sign lies over an app, and under its open menu', async () => {
  const { desktop, person, product } = stage;
  await desktop.open('mousepad', [], /Mousepad/);
  const topClass = async () => {
    const windows = (await desktop.run('xwininfo', '-root', '-children')).match(/^ +0x.*/gm);
    for (const line of windows)
      if ((await desktop.run('xwininfo', '-id', line.trim().split(' ')[0])).includes('IsViewable')) return line;
  };
  const { id } = await product.must(201, 'POST', '/recordings');
  onTestFinished(() => product.must(200, 'POST', `/recordings/${id}/stop`));
  await until('the sign on top', async () => /reprise/i.test(await topClass()));
  await person.click({ role: 'menu', name: 'File' });
  await person.see({ role: 'menu item', name: /^Save As/ });
  await until('the menu on top', async () => /mousepad/i.test(await topClass()));
  await person.press('Escape');
  await until('the sign on top again', async () => /reprise/i.test(await topClass()));
});

test('hotkeys mark and pause unseen by the app, and the sign is in no picture and takes no click', async () => {
  const { desktop, site, person, product } = stage;
  site.pages['/'] = [
    'Order',
    `<p>Ready to ship</p><table><tr><th>Total</th><td>41.50</td></tr></table><p><label>Note <input></label></p>
    <button style="position: fixed; inset: 70% 0 0 50%; background: #fff; border: 0" onclick="tell('click')">Ship</button>
    <script>const tell = (got) => fetch('/', { method: 'POST', body: new URLSearchParams({ got }) });
    addEventListener('keydown', ({ key }) => /^F\\d/.test(key) && tell(key))</script>`,
  ];
  await openChromium(stage, 'Order');
  const [width, height] = (await desktop.run('xdotool', 'getdisplaygeometry')).trim().split(' ').map(Number);
  await desktop.run('xdotool', 'getactivewindow', 'windowsize', `${width - 62}`, `${height - 70}`);
  const onSign = { x: width - 40, y: height - 71 };
  const redAt = async (image) =>
    (await sharp(image).extract({ left: onSign.x, top: onSign.y, width: 1, height: 1 }).raw().toBuffer())[0];
  const screen = async (name: string) => {
    const path = join(process.env.SHOTS ?? desktop.env.TMPDIR, `${name}.png`);
    await desktop.run('import', '-window', 'root', '-depth', '8', `png24:${path}`);
    return path;
  };

  const task = await product.learn(async () => {
    await person.hover({ name: '41.50' });
    await person.press(MARK_KEYS.read);
    await person.hover({ name: 'Ready to ship' });
    await person.press(MARK_KEYS.expect, MARK_KEYS.pause);
    await person.click({ role: 'entry', name: 'Note' });
    await person.type('private');
    expect((await product.must(200, 'GET', '/recordings')).items[0].paused).toBe(true);
    await person.press(MARK_KEYS.pause);
    await person.click(onSign);
    await until('the click', () => site.posts.length);
    await person.hover(onSign);
    expect(await redAt(await screen('sign'))).toBeLessThan(80);
  });
  expect(site.posts).toEqual([{ got: 'click' }]);
  expect(task.steps.slice(1).map(({ action, as }) => as ?? action)).toEqual(['total', 'expect', 'click']);
  const { items: frames } = await product.must(200, 'GET', `/recordings/${task.recordingId}/frames`);
  const picture = join(product.home, 'recordings', task.recordingId, frames.at(-1).screenshots.full.split('/').at(-1));
  expect(await redAt(picture)).toBeGreaterThan(200);
  await until('the sign to go', async () => (await redAt(await screen('no sign'))) > 200);
  expect((await product.play(task, { to: 3 })).outputs).toEqual({ total: '41.50' });
});
