// From a GNOME session without the extension to one in which the service and an agent work. The tests build on each other.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { openDesktop } from '@reprise/engine/desktop/open';
import { detectSession } from '@reprise/engine/desktop/session';
import { startVirtualDesktop } from '@reprise/engine/desktop/virtual';
import sharp from 'sharp';
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from 'vitest';
import { startAgent } from '../agents/client.ts';
import { expectPassed } from '../replay/stage.ts';
import { createProduct, type Product, startProduct } from '../support/product.ts';
import { until } from '../support/wait.ts';
import { NOTES_APP } from './support/apps.ts';
import { type GnomeDesktop, startGnome, UUID } from './support/desktop.ts';
import { createPerson } from './support/person.ts';

let gnome: GnomeDesktop;
/** A daemon with none of the session's variables, as systemd starts one before the login. */
let service: Product;

beforeAll(async () => {
  gnome = await startGnome({ withExtension: false });
  const { PATH, HOME, TMPDIR, LANG } = gnome.env;
  service = await createProduct({ env: { PATH, HOME, TMPDIR, LANG } });
});
afterEach((context) => gnome.keepEvidence(context).finally(gnome.closeApps));
afterAll(async () => {
  await service?.stop();
  await gnome?.stop();
});

const isInstalled = () => existsSync(join(gnome.home, '.local/share/gnome-shell/extensions', UUID));

async function setup(answers: string, ...flags: string[]) {
  const { child, done } = (await createProduct(gnome)).spawnCli(['setup', ...flags]);
  child.stdin.end(answers);
  const { code, stdout, stderr } = await done;
  return { code, said: stdout + stderr };
}

test('without the extension, a nested desktop records and replays', async () => {
  const product = await startProduct(gnome, {}, { args: ['--nested', '--screen', '800x600'] });
  onTestFinished(() => product.stop());
  await gnome.place(/^Reprise$/);
  const launcher = join(product.home, 'nested');
  await until('the greeting to name the launcher', () => product.log().includes(launcher));
  gnome.launch(launcher, ['python3', NOTES_APP]);
  await until('the app', async () => /Notes/.test(await gnome.run(launcher, 'wmctrl', '-l')));
  await gnome.run(launcher, 'wmctrl', '-r', 'Notes', '-e', '0,0,0,800,560');
  const { frame } = await gnome.window(/^Reprise$/);
  const person = createPerson(gnome);
  const demonstrate = async () => {
    await person.click({ x: frame.x + 400, y: frame.y + frame.height - 600 + 45 });
    await person.type('inside');
    await until('the note', () => gnome.read('notes.txt') === 'inside');
  };
  const task = await product.learn(demonstrate, { params: { text: 'inside' } });
  await gnome.run(launcher, 'wmctrl', '-c', 'Notes');
  await until('the app to close', async () => !/Notes/.test(await gnome.run(launcher, 'xwininfo', '-root', '-tree')));
  expectPassed(await product.play(task, { params: { text: 'again' } }));
  expect(gnome.read('notes.txt')).toBe('again');
  expect((await gnome.windows()).map(({ title }) => title)).toEqual(['Reprise']);
  await product.stop();
});

test('without the extension, a virtual desktop is still found by its DISPLAY alone', async () => {
  const virtual = await startVirtualDesktop({ env: gnome.env, width: 320, height: 200 });
  onTestFinished(() => virtual.stop());
  const { DISPLAY, XAUTHORITY } = virtual.env;
  expect(await detectSession({ ...gnome.env, DISPLAY })).toMatchObject({
    wayland: false,
    env: { DISPLAY, XAUTHORITY },
  });
});

test('the service says what is missing', async () => {
  await service.start({ healthy: false });
  await until('the advice', async () => /reprise setup/.test((await service.request('GET', '/health')).text));
});

test('setup installs the extension only with consent, and says that a new login is needed', async () => {
  expect(await setup('', '--yes')).toMatchObject({ code: 1, said: expect.stringContaining('setup --extension') });
  expect(await setup('n\n')).toMatchObject({ code: 1, said: expect.stringContaining('record what you type') });
  expect(isInstalled()).toBe(false);
  expect(await setup('y\n')).toMatchObject({
    code: 1,
    said: expect.stringMatching(/is installed, and tested with GNOME Shell 48\s+Log out and in again/),
  });
  expect(isInstalled()).toBe(true);
});

test('after the login, setup finds nothing amiss, and the service that was waiting plays a task', async () => {
  await gnome.logIn();
  expect(await setup('', '--yes')).toMatchObject({
    code: 0,
    said: expect.stringMatching(/runs in GNOME Shell 48[\s\S]*can be recorded and sent/),
  });
  await service.healthy();
  const steps = [
    { action: 'window', app: 'python3', args: [NOTES_APP], title: 'Notes' },
    { action: 'type', target: { name: 'Note' }, text: 'served' },
    { action: 'close' },
  ];
  expectPassed(await service.play(await service.create({ name: 'Note', steps })));
  expect(gnome.read('notes.txt')).toBe('served');
  expect(await gnome.windows()).toEqual([]);
});

test("a DISPLAY that is not the Shell's is not taken to mean the person's desktop", async () => {
  const { PATH, HOME } = gnome.env;
  for (const env of [{ PATH, HOME }, gnome.env]) {
    const session = await detectSession({ ...env, DISPLAY: ':777' });
    await expect(openDesktop(session.env)).rejects.toThrow(':777');
  }
  gnome.launch('Xwayland', [':55']);
  await gnome.window(/:55/);
  expect((await detectSession({ ...gnome.env, DISPLAY: ':55' })).obstacle).toMatch(/:55 .* not GNOME Shell's own/);
});

test('an agent sees and acts through MCP with the shared pointer, and saves what it did as a task', async () => {
  const agent = await startAgent(service.env);
  onTestFinished(() => agent.close());
  expect(await agent.call('screen_info')).toMatchObject({
    screen: { width: 1280, height: 800 },
    virtual_pointer: { active: false, reason: expect.stringContaining('only one pointer') },
    env: { WAYLAND_DISPLAY: gnome.env.WAYLAND_DISPLAY },
  });
  await agent.call('start_recording');
  await agent.call('start_app', { app: 'python3', args: [NOTES_APP] });
  const { x, y } = await agent.widget(/"Note"/);
  await agent.call('click', { x, y });
  await agent.call('type_text', { text: 'from an agent' });
  await expect.poll(() => gnome.read('notes.txt')).toBe('from an agent');
  expect((await agent.call('list_windows')).windows).toMatchObject([{ title: 'Top bar' }, { title: 'Notes' }]);
  const { image } = await agent.call('screenshot');
  const pixel = await sharp(image)
    .extract({ left: x, top: y + 100, width: 1, height: 1 })
    .raw()
    .toBuffer();
  expect(Math.min(...pixel), "the window's light background").toBeGreaterThan(220);

  await agent.call('save_task', { name: 'Dictation', params: { text: 'from an agent' } });
  await gnome.closeApps();
  await agent.call('run_task', { task: 'Dictation', params: { text: 'café' } });
  expect(gnome.read('notes.txt')).toBe('café');
});
