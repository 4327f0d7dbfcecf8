import { afterAll, beforeAll, expect, test } from 'vitest';
import { until } from '../../../../tests/support/wait.ts';
import { debuggingAddress } from '../../src/desktop/cdp/port.ts';
import { cdpLocator } from '../../src/locate/cdp/locator.ts';
import { Progress } from '../../src/progress.ts';
import { type RunContext, startStage } from './stage.ts';

const cdp = cdpLocator();
const ancestors = [{ role: 'document web' }];
// Small, so that a press a few pixels off misses it.
const tiny = (name: string, said = name) =>
  `<button aria-label='${name}' style="width: 8px; height: 8px; padding: 0; border: 0" onclick="top.postMessage('${said}', '*')"></button>`;
const LISTENING = '<script>onmessage = ({ data }) => { document.title = "Pressed " + data }</script>';
let stage: RunContext;

beforeAll(async () => {
  stage = await startStage({ width: 1800, height: 1300 });
  await stage.openBrowser('', [
    '--remote-debugging-port=0',
    '--force-device-scale-factor=1.5',
    '--window-position=40,30',
  ]);
});

afterAll(async () => {
  await stage?.stop();
});

const look = (target, more = {}) => stage.look(cdp, { target: { ancestors, ...target }, ...more });

async function press(target, said = target.name) {
  const { point } = await until('the target', async () => {
    const sighting = await look({ role: 'push button', ...target });
    if (sighting.kind !== 'found') throw new Error(sighting.note);
    return sighting;
  });
  await stage.still();
  await stage.person.click(point);
  expect((await stage.machine.window(new RegExp(`^Pressed ${said}`))).title).toContain(said);
}

test('presses land through shadow roots, foreign iframes, scrolling and zoom', async () => {
  stage.pages.set('/frame', `<div style="height: 400px"></div>${tiny('Framed')}`);
  await stage.show(`${LISTENING}<div><template shadowrootmode=open>${tiny('Shadowed')}</template></div>
    <div style="height: 3000px"></div>
    <iframe style="border: 7px solid; padding: 9px; margin-left: 90px" src="http://localhost:${stage.port}/frame"></iframe>`);
  expect(await look({ role: 'push button', name: 'Framed' }, { input: undefined })).toMatchObject({ kind: 'unready' });
  await press({ name: 'Framed' });
  await stage.person.press('ctrl+plus', 'ctrl+plus');
  await stage.still();
  await press({ name: 'Shadowed' });
  await press({ name: 'Framed' });
  await stage.person.press('ctrl+0');
});

test('cards and headings tell twins apart, and a card with no button lends its name to none', async () => {
  const card = (name, button = tiny('Open', name)) => `<div class=card><h3>${name}</h3><p>Due soon</p>${button}</div>`;
  await stage.show(`${LISTENING}${card('Ada')}${card('Bo', '')}${card('Cy')}
    <h3>Di</h3>${tiny('Edit', 'Di')}<h3>Ed</h3>${tiny('Edit', 'Ed')}`);
  await press({ name: 'Open', near: 'Cy' }, 'Cy');
  await press({ name: 'Edit', near: 'Ed' }, 'Ed');
  const lost = await look({ role: 'push button', name: 'Open', near: 'Bo' });
  expect(lost).toMatchObject({ kind: 'absent', candidates: [{ name: 'Open' }, { name: 'Open' }] });
});

test('fields are found by label and read back, but never a password', async () => {
  await stage.show(`<p>City: <input value=Zürich><p><label>PIN <input type=password value=1234></label>
    <p><label><input type=checkbox checked>Say "yes" (>> 1/2)</label>`);
  const progress = new Progress(10_000);
  expect(await (await look({ role: 'entry', label: 'City' })).control.text(progress)).toEqual({
    kind: 'present',
    value: 'Zürich',
  });
  expect(await (await look({ role: 'password text', name: 'PIN' })).control.text(progress)).toMatchObject({
    kind: 'unknown',
  });
  const toggle = await look({ role: 'check box', name: 'Say "yes" (>> 1/2)' });
  expect((await toggle.control.state(progress)).value).toMatchObject({ checked: true, enabled: true });
});

test('an option is gone once its list is hidden, although the page keeps it', async () => {
  await stage.show('<div onclick="this.hidden = true; document.title = `Closed`"><p>Small<p>Large</div>');
  const { control, point } = await look({ role: 'static', name: 'Large' });
  expect((await control.state(new Progress(10_000))).kind).toBe('present');
  await stage.still();
  await stage.person.click(point);
  await stage.machine.window(/^Closed/);
  expect((await control.state(new Progress(10_000))).kind).toBe('absent');
});

test('what is disabled or covered is not ready, and what is not in the page is not judged', async () => {
  await stage.show(
    `<button disabled>Pay</button><button>Send</button><div style="position: fixed; inset: 0">Cookies</div>`,
  );
  expect(await look({ role: 'push button', name: 'Pay' })).toMatchObject({ kind: 'unready', note: 'it is disabled' });
  expect((await look({ role: 'push button', name: 'Send' })).note).toContain('covered by <div> "Cookies"');
  expect(await look({ role: 'push button', name: 'Reload', ancestors: undefined })).toMatchObject({ kind: 'blind' });
  expect(await look({ role: 'push button', name: 'Send', ancestors: [{ role: 'tool bar' }] })).toMatchObject({
    kind: 'blind',
  });
  const gone = await look({ role: 'push button', name: 'Sent' });
  expect([gone.kind, gone.candidates[0].name]).toEqual(['absent', 'Send']);
});

test("the page's own dialogs are left to the person, and only the visible tab counts", async () => {
  await stage.show(`<button onclick="document.title = 'Answered ' + confirm('Sure?')">Ask</button>`);
  await stage.person.click((await look({ role: 'push button', name: 'Ask' })).point);
  await stage.person.click({ role: 'push button', name: 'OK' });
  await until('the answer', async () => {
    await stage.person.press('Return');
    return (await stage.machine.windows()).some(({ title }) => title.startsWith('Answered true'));
  });
  await stage.person.press('ctrl+t');
  await stage.machine.window(/^New Tab/);
  expect((await look({ role: 'push button', name: 'Ask' })).kind).toBeOneOf(['absent', 'blind']);
});

test('a port that the process names but does not hold is not its port', async () => {
  const { pid } = stage.machine.launch('sh', ['-c', 'sleep 5; :', `--remote-debugging-port=${stage.port}`]);
  expect(await debuggingAddress(pid)).toBeUndefined();
});
