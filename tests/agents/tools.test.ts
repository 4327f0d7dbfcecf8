import { createServer } from 'node:http';
import sharp from 'sharp';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { EVENTS_APP } from '../support/apps.ts';
import { CHROMIUM_FLAGS, startTestDesktop, type TestDesktop, until } from '../support/desktop.ts';
import { createPerson } from '../support/person.ts';
import { type Product, startProduct } from '../support/product.ts';
import { startAgent, type TestAgent } from './client.ts';

let desktop: TestDesktop;
let product: Product;
let agent: TestAgent;
let person: ReturnType<typeof createPerson>;

beforeAll(async () => {
  desktop = await startTestDesktop({ width: 1600, height: 1000 });
  person = createPerson(desktop, { pauseMs: 20, restMs: 0, keyMs: 8 });
  product = await startProduct(desktop);
  // As from a client that passes no display.
  const { DISPLAY, XAUTHORITY, DBUS_SESSION_BUS_ADDRESS, XDG_RUNTIME_DIR, ...bare } = product.env;
  agent = await startAgent({ ...bare, REPRISE_MARKER_COLOR: '#ff0000' });
});
afterEach(() => desktop.closeApps());
afterAll(async () => {
  await agent?.close();
  await product?.stop();
  await desktop?.stop();
});

function editor(name: string, box = [20, 20, 700, 500]) {
  return desktop.open('mousepad', ['--disable-server', desktop.write(name, '')], new RegExp(name), box);
}

function terminal(name: string, box: number[]) {
  return desktop.open(
    'xterm',
    ['-T', name, '-e', 'sh', '-c', `stty -icanon; cat > ${name}.txt`],
    new RegExp(`^${name}$`),
    box,
  );
}

const inView = (value: number) => Math.round(value * 0.8);

test('the catalogue is whole, and the same over MCP and REST', async () => {
  const { tools } = await agent.client.listTools();
  expect(
    tools
      .map((it) => it.name)
      .sort()
      .join(' '),
  ).toBe(
    'active_window add_check click click_element cursor_position drag hold_key key list_tasks list_windows mouse_down mouse_move ' +
      'mouse_up run_task save_task screen_info screenshot scroll set_text start_app start_recording type_text ui_tree wait',
  );
  expect(tools).toMatchObject((await product.get('/desktop/tools')).items);
  expect(await agent.call('screen_info')).toMatchObject({
    width: 1280,
    height: 800,
    virtual_pointer: { active: true },
    env: { DISPLAY: desktop.env.DISPLAY },
  });
  for (const [tool, given, fault] of [
    ['click', { x: 1280, y: 5 }, /outside the screenshot/],
    ['click', { x: 5 }, /both x and y/],
    ['click', { count: 4 }, /count/],
    ['key', { keys: 'ctrl+foo' }, /"foo" is no key/],
    ['wait', { seconds: 1 }, /seconds/],
  ]) {
    await expect(agent.call(tool, given)).rejects.toThrow(fault);
    expect((await product.must(400, 'POST', `/desktop/tools/${tool}`, given)).detail).toMatch(fault);
  }
  await product.must(404, 'POST', '/desktop/tools/constructor');
});

test("the pointer tools work in the screenshot's pixels, and leave the person's pointer alone", async () => {
  const { box, id } = await desktop.open('wish', [EVENTS_APP], /^Events$/, [300, 200, 400, 300]);
  await person.moveTo({ x: 1500, y: 900 });
  const at = { x: inView(box.x + 100), y: inView(box.y + 100) };
  expect((await agent.call('list_windows')).windows).toMatchObject([{ id, title: 'Events', x: 240, y: 160 }]);
  await agent.call('mouse_move', at);
  expect(await agent.call('cursor_position')).toEqual(at);
  await agent.call('click', { count: 3 });
  await agent.call('click', { ...at, button: 'right', modifiers: ['ctrl'] });
  await agent.call('mouse_down', { x: at.x + 40, y: at.y });
  await agent.call('mouse_up');
  const { image } = await agent.call('scroll', { ...at, direction: 'down', amount: 2, screenshot_after: true });
  expect(desktop.read('events.txt')).toMatch(
    /^click 10[01],10[01]\ndouble\ntriple\nctrl\+right\nclick 15[01],10[01]\ndown\ndown\n$/,
  );
  expect(await person.position()).toEqual({ x: 1500, y: 900 });

  const redAt = async (jpeg: Buffer, left: number, top: number) =>
    (await sharp(jpeg).extract({ left, top, width: 1, height: 1 }).raw().toBuffer())[0];
  for (const shot of [image, (await agent.call('screenshot')).image, (await agent.call('wait', { ms: 1 })).image]) {
    expect(await sharp(shot).metadata()).toMatchObject({ width: 1280, height: 800 });
    expect(await redAt(shot, at.x + 6, at.y + 6)).toBeGreaterThan(150);
  }
  const magnified = (await agent.call('screenshot', { region: { ...at, width: 40, height: 20 } })).image;
  expect((await sharp(magnified).metadata()).width).toBeGreaterThan(350);
  expect(await redAt(magnified, 60, 60)).toBeLessThan(40);
  const corner = { x: 1260, y: 790, width: 100, height: 100 };
  expect((await agent.call('screenshot', { region: corner })).region).toEqual({ ...corner, width: 20, height: 10 });
  await expect(agent.call('ui_tree')).rejects.toThrow(/no accessibility tree/);
  const title = { x: at.x, y: inView(box.y - 10) };
  await expect(agent.call('drag', { ...title, to_x: 900, to_y: 600 })).rejects.toThrow(/cannot be moved/);
});

test('keys go to the window that is named, and to no other', async () => {
  const note = await editor('keys.txt');
  await terminal('other', [900, 600, 400, 200]);
  expect((await agent.call('active_window', { activate: 'mousepad' })).window.id).toBe(note.id);
  await expect(agent.call('type_text', { text: 'no', expect_window: 'xterm' })).rejects.toThrow(
    /wrong_window.*keys\.txt/,
  );
  await agent.call('type_text', { text: 'Grüße, 世界! xx', expect_window: 'KEYS.txt' });
  await agent.call('key', { keys: 'BackSpace', count: 2 });
  await agent.call('hold_key', { keys: 'z', ms: 1000 });
  await agent.widget(/text "".* value="Grüße, 世界! z{2,}"/);
  await agent.call('drag', { x: 300, y: 300, to_x: inView(note.box.x + 2), to_y: inView(note.box.y + 2) });
  await agent.call('type_text', { text: 'over' });
  await agent.call('key', { keys: 'ctrl+s', expect_window: 'mousepad' });
  await until('the file', () => desktop.read('keys.txt') === 'over');
  expect(desktop.read('other.txt')).toBe('');
});

test('an id finds its widget wherever it is, and never another', async () => {
  const row = (name: string) =>
    `<tr><td>${name}<td><button onclick="document.title='Paid '+this.closest('tr').cells[0].textContent">Pay</button>`;
  const page = `<meta charset=utf-8><title>Bills</title><label>Note <input value=old></label>
    <button onclick="document.querySelector('td').textContent='Eve'; this.remove()">Shuffle</button>
    <table border=1>${row('Ann')}${row('Bob')}</table><p style="height:3000px"></p><button onclick="document.title='Far'">Far away</button>`;
  const server = createServer((_, response) => response.setHeader('content-type', 'text/html').end(page));
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening).unref());
  await desktop.open(
    'chromium',
    [...CHROMIUM_FLAGS, `http://127.0.0.1:${server.address().port}/`],
    /Bills/,
    [20, 20, 900, 700],
  );
  await terminal('cover', [20, 100, 600, 400]);
  const there = { window: 'chromium' };
  const [note, shuffle] = [await agent.widget(/entry "Note"/, there), await agent.widget(/"Shuffle"/, there)];
  const [ann, bob] = [
    await agent.widget(/button "Pay".*near="Ann/, there),
    await agent.widget(/button "Pay".*near="Bob/, there),
  ];

  expect(await agent.call('set_text', { id: note.id, text: 'Ça va?' })).toEqual({ verified: true });
  await agent.widget(/entry "Note".*value="Ça va\?"/);
  await expect(agent.call('set_text', { id: note.id, text: 'a\nb' })).rejects.toThrow(/one line/);
  await expect(agent.call('set_text', { id: bob.id, text: 'a' })).rejects.toThrow(/cannot be edited/);
  await agent.call('click_element', { id: shuffle.id });
  await agent.widget(/near="Eve/);
  for (const id of [shuffle.id, ann.id, 'w1'])
    await expect(agent.call('click_element', { id })).rejects.toThrow(/stale/);
  await agent.call('click_element', { id: (await agent.widget(/out of sight/, { query: 'far away' })).id });
  await desktop.window(/^Far/);
  await agent.call('click_element', { id: bob.id });
  await desktop.window(/^Paid Bob/);
  expect(desktop.read('cover.txt')).toBe('');
});

test('in GTK 4, tabs are listed by their labels and sliders with their values', async () => {
  desktop.launch('gtk4-widget-factory', [], { GSK_RENDERER: 'cairo' });
  await desktop.place(/Widget Factory/);
  const there = { window: 'factory' };
  await agent.widget(/slider .* value=50\b/, there);
  await agent.call('click_element', { id: (await agent.widget(/page tab "NYC"/, there)).id });
  await agent.widget(/page tab "NYC".* selected/, there);
});

test('two agents and a person type into three windows at once', async () => {
  const [first, second] = [await editor('first.txt'), await terminal('second', [800, 20, 600, 400])];
  await terminal('third', [800, 600, 600, 300]);
  await person.moveTo({ x: 1500, y: 950 });
  const other = await startAgent(product.env, { name: 'Other' });
  await other.call('screen_info');
  const texts = ['Première ligne, 第一行 №1. ', 'Zweite Größe, 두 번째 ☃. ', 'The Person types on. '];
  const work = async (who: TestAgent, { box }, text: string) => {
    for (let i = 0; i < 6; i++) {
      await who.call('click', { x: inView(box.x + box.width - 50 - 15 * i), y: inView(box.y + 300) });
      await who.call('type_text', { text });
    }
  };
  await Promise.all([work(agent, first, texts[0]), work(other, second, texts[1]), person.type(texts[2].repeat(10))]);
  await agent.call('key', { keys: 'ctrl+s' });
  await other.close();
  await until('the save', () => desktop.read('first.txt'));
  expect(['first', 'second', 'third'].map((name) => desktop.read(`${name}.txt`))).toEqual([
    texts[0].repeat(6),
    texts[1].repeat(6),
    texts[2].repeat(10),
  ]);
  expect(await person.position()).toEqual({ x: 1500, y: 950 });
});

test("a job done through MCP is saved without the person's keys, and replays", async () => {
  await editor('job.txt');
  await terminal('mine', [900, 600, 400, 200]);
  await agent.call('active_window', { activate: 'job.txt' });
  await agent.call('start_recording');
  await agent.call('set_text', { id: (await agent.widget(/ text ""/)).id, text: 'Dear Ann' });
  await person.type('private');
  await agent.call('click_element', { id: (await agent.widget(/menu "File"/)).id });
  await agent.call('click_element', { id: (await agent.widget(/menu item "Save"/)).id });
  const task = await agent.call('save_task', { name: 'Letter', params: { who: 'Ann' } });
  expect(desktop.read('job.txt')).toBe('Dear Ann');
  expect(JSON.stringify(await product.get(`/tasks/${task.id}`))).not.toMatch(/private|xterm/i);
  expect((await agent.call('list_tasks')).tasks).toMatchObject([
    { name: 'Letter', params: { who: { default: 'Ann' } } },
  ]);

  expect(await product.play(task, { params: { who: 'Bob' } })).toMatchObject({ status: 'passed', error: null });
  expect(desktop.read('job.txt')).toBe('Dear Bob');
  expect(await agent.call('run_task', { task: 'Letter', params: { who: 'Çelik' } })).toMatchObject({
    status: 'passed',
  });
  expect(desktop.read('job.txt')).toBe('Dear Çelik');
  await expect(agent.call('run_task', { task: 'Nothing' })).rejects.toThrow(/no task/);
});

test('an agent starts an app and adds checks, and its recording ends when its server is killed', async () => {
  await expect(agent.call('start_app', { app: 'false' })).rejects.toThrow(/^app_not_started/);
  await agent.call('start_recording');
  const { window } = await agent.call('start_app', { app: 'mousepad', open: desktop.write('checked.txt', '') });
  expect(window.title).toContain('checked.txt');
  await agent.call('type_text', { text: 'Ready' });
  const { x, y } = await agent.widget(/ text .*Ready/);
  await agent.call('add_check', { text: 'Ready' });
  await agent.call('add_check', { x, y, read_as: 'written' });
  await expect(agent.call('add_check', { x })).rejects.toThrow(/^invalid_param/);
  await agent.call('key', { keys: 'ctrl+s' });
  const { id } = await agent.call('save_task', { name: 'Checked' });
  expect((await product.get(`/tasks/${id}`)).steps.slice(0, 4)).toMatchObject([
    { action: 'window', app: expect.stringContaining('mousepad') },
    { action: 'type' },
    { action: 'expect', text: 'Ready' },
    { action: 'read', as: 'written' },
  ]);

  const { recording } = await agent.call('start_recording');
  process.kill(await agent.serverPid(), 'SIGKILL');
  await until(
    'the end of the recording',
    async () => (await product.get(`/recordings/${recording}`)).status === 'stopped',
  );
});

test('the REST route drives the desktop, and its input is recorded', async () => {
  const tool = (name: string, given = {}) => product.must(200, 'POST', `/desktop/tools/${name}`, given);
  await editor('rest.txt');
  await tool('start_recording');
  await tool('type_text', { text: 'by curl', expect_window: 'rest' });
  expect((await tool('key', { keys: 'ctrl+s', screenshot_after: true })).screenshot).toMatchObject({ width: 1280 });
  expect((await tool('save_task', { name: 'Curl' })).result.steps.join()).toMatch(/by curl.*ctrl\+s/i);
  expect(desktop.read('rest.txt')).toBe('by curl');
  const refused = await product.must(409, 'POST', '/desktop/tools/key', { keys: 'a', expect_window: 'elsewhere' });
  expect(refused).toMatchObject({ code: 'tool_failed', detail: expect.stringMatching(/^wrong_window/) });
});

test('on the shared pointer a tool waits for a run, and nothing is sent to a locked screen', async () => {
  const shared = await startAgent({
    ...product.env,
    REPRISE_AGENT_POINTER: 'shared',
    REPRISE_AGENT_SCREENSHOT_EDGE: '800',
  });
  expect(await shared.call('screen_info')).toMatchObject({
    width: 800,
    virtual_pointer: { active: false, reason: expect.stringMatching(/REPRISE_AGENT_POINTER/) },
  });
  await editor('turns.txt');
  const type = (text: string) => ({ action: 'type', text });
  const steps = [{ action: 'window', app: 'mousepad' }, type('one '), { action: 'wait', ms: 1500 }, type('two ')];
  const run = await product.submit(await product.create({ name: 'Slow', steps }));
  await shared.widget(/value="one /);
  await shared.call('type_text', { text: 'three' });
  expect((await product.ended(run)).status).toBe('passed');
  await shared.widget(/value="one two three"/);
  await shared.call('mouse_move', { x: 700, y: 400 });
  expect(await person.position()).toEqual({ x: 1401, y: 801 });

  await desktop.open('wish', [EVENTS_APP], /^Events$/);
  await person.press('l');
  await until('the lock', async () => (await shared.call('screen_info')).locked);
  await expect(shared.call('type_text', { text: 'secret' })).rejects.toThrow(/desktop_locked/);
  await shared.close();
});

test('a run whose daemon is lost is named, so that the agent does not start it again', async () => {
  await product.create({ name: 'Long', steps: [{ action: 'wait', ms: 60_000 }] });
  const answer = agent.call('run_task', { task: 'Long' }).catch((error) => error.message);
  const { id } = await until('the run', async () => (await product.get('/runs?task=Long&status=running')).items[0]);
  await product.stop('SIGKILL');
  expect(await answer).toMatch(new RegExp(`${id} ended is not known.*may have acted`));
});
