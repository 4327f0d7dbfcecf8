// Teaching and mending a task through the dashboard alone. The app is a web page in a second Chromium, on the desktop.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { openChromium, useStage } from '../replay/stage.ts';
import { startBrowser } from '../support/browser.ts';
import { TOKEN } from '../support/product.ts';
import { type Visitor, visit } from './visitor.ts';

const stage = useStage({ width: 1100, height: 760 });
let browser: Awaited<ReturnType<typeof startBrowser>>;
let owner: Visitor;

beforeAll(async () => {
  browser = await startBrowser();
  owner = await visit(browser, `${stage.product.url}/#token=${TOKEN}`);
  await owner.see('No runs yet');
});

afterAll(() => browser?.close());

async function openApp([title, body]: string[]) {
  stage.site.pages['/'] = [title, body];
  await openChromium(stage, title);
}

async function record(name: string) {
  await owner.follow('Recordings');
  await owner.press('Record');
  await owner.page.getByLabel('Name').fill(name);
  await owner.press('Start recording');
  await owner.see('Do the task now');
}

const field = (label: string, type = 'text') => `<p><label>${label} <input name="${label}" type="${type}"></label>`;

test('goes from a failed run to a passing one by a candidate, by pointing, and by recording a part anew', async () => {
  const { page, press, see, status, inspect } = owner;
  const { product, person, site } = stage;
  const form = (buttons: string) => [
    'Order',
    `<form method="post" action="/done">${field('Customer')}${buttons}</form>`,
  ];
  await openApp(form('<button>Send order</button> <button type="reset">Clear</button>'));
  const task = await product.create({
    name: 'Order',
    params: { who: { default: 'Ada' } },
    steps: [
      { action: 'window', app: 'chromium', url: `${site.url}/` },
      { action: 'click', target: { role: 'entry', name: 'Customer' } },
      { action: 'key', keys: 'ctrl+a' },
      { action: 'type', text: '{{who}}', note: 'As on the invoice' },
      { action: 'click', target: { role: 'push button', name: 'Send' }, timeoutMs: 2500 },
      { action: 'expect', text: 'Thank you' },
    ],
  });
  async function run(button: string, ending: string) {
    const from = page.url();
    await press(button);
    await press('Start the run');
    await page.waitForURL((url) => url.href !== from);
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await status(ending);
  }
  async function saveAndPass(version: number) {
    await press(`Save as version ${version}`);
    await see('Order has changed since this run');
    await run('Run again', 'passed');
  }

  await page.goto(`${product.url}/#/tasks/${task.id}`);
  await run('Run', 'failed');
  await owner.button('Use "Send order"').waitFor();
  await inspect('mend');
  await press('Use "Send order"');
  await see('The task has changed since this run');
  await run('Run again', 'passed');

  site.pages['/'] = form('<button>Place it</button>');
  const caller = await product.create({ name: 'Caller', steps: [{ action: 'call', task: 'Order' }] });
  await page.goto(`${product.url}/#/tasks/${caller.id}`);
  await run('Run', 'failed');
  await see('Mend step 5 of Order');
  await press('Point at the right control');
  await press('Start pointing');
  await see('This recording gives step 5 another target');
  await person.hover({ name: 'Place it' });
  await person.press('ctrl+shift+F9');
  await page.getByRole('region', { name: 'Marks' }).getByText('Place it').waitFor();
  await press('Stop');
  await saveAndPass(3);

  site.pages['/'] = form('<label><input type="checkbox" name="terms" required> Agreed</label> <button>Finish</button>');
  await run('Run again', 'failed');
  await press('Record a part anew');
  await press('Start recording');
  await see('This recording replaces step 5');
  await person.click({ role: 'check box', name: 'Agreed' });
  await person.click({ name: 'Finish' });
  await person.see({ role: 'heading', name: 'Received' });
  await press('Stop');
  await page.getByRole('region', { name: 'Review' }).getByText('"Finish"').waitFor();
  await inspect('mend-review');
  await saveAndPass(4);

  const agreed = { Customer: 'Ada', terms: 'on' };
  expect(site.posts).toEqual([{ Customer: 'Ada' }, { Customer: 'Ada' }, agreed, agreed]);
  expect((await product.get(`/tasks/${task.id}`)).steps[3]).toMatchObject({
    text: '{{who}}',
    note: 'As on the invoice',
  });
});

test('marks while recording, shows the task before it is saved, and makes it again', async () => {
  const { page, press, see, follow, status, inspect } = owner;
  const { product, person } = stage;
  const fields = field('Customer') + field('Greeting') + field('Door code', 'password');
  await openApp(['Letter', `<form method="post">${fields}<button>Send</button></form>`]);
  await record('Letter');
  await press('Pause');
  await status('paused');
  await press('Resume');
  await person.hover({ role: 'heading', name: 'Letter' });
  await page.getByLabel('The name of what is read').fill('answer');
  await press('Read this');
  await page.getByRole('region', { name: 'Marks' }).getByText('as answer').waitFor();
  await person.click({ x: 800, y: 600 });
  for (const [name, text] of Object.entries({ Customer: 'Adeline', Greeting: 'Dear Adeline', 'Door code': 'k7x2' })) {
    await person.click({ role: name === 'Door code' ? 'password text' : 'entry', name });
    await person.type(text);
  }
  await person.click({ name: 'Send' });
  await person.see({ role: 'heading', name: 'Received' });
  await inspect('recording-marks');
  await press('Stop');

  const review = page.getByRole('region', { name: 'Review' });
  const steps = review.getByRole('list', { name: 'Steps', exact: true }).getByRole('listitem');
  await review.locator('var').getByText('Door code').first().waitFor();
  const count = await steps.count();
  await owner.button('Put back').first().click();
  await steps.nth(count).waitFor();
  await page.getByRole('checkbox', { name: 'Adeline', exact: true }).check();
  await page.getByRole('textbox', { name: 'Parameter' }).fill('who');
  await review.getByRole('list', { name: 'Where parameters change the task' }).getByText('who').first().waitFor();
  await page.getByLabel('What it does').fill('Sends a letter');
  await inspect('recording-review');
  await press('Make the task');
  await see('Recent runs');
  const made = await product.get('/tasks/Letter');
  expect(made.steps.flatMap(({ action, text }) => (action === 'type' ? text : []))).toEqual([
    '{{who}}',
    'Dear Adeline',
    '{{password}}',
  ]);
  expect([made.steps.length, made.steps.some(({ as }) => as === 'answer')]).toEqual([count + 1, true]);

  await follow('A recording');
  await see('This makes version 2 of Letter');
  expect(await page.getByRole('textbox', { name: 'Parameter' }).inputValue()).toBe('who');
  await page.getByRole('checkbox', { name: 'Adeline', exact: true }).uncheck();
  await page.getByLabel('What it does').fill('');
  await press('Make the task');
  await see('Recent runs');
  const again = await product.get('/tasks/Letter');
  expect([again.version, again.description, Object.keys(again.params)]).toEqual([2, undefined, ['password']]);

  await product.must(201, 'POST', `/recordings/${again.recordingId}/analyze`, { name: 'Newer letter' });
  await follow('A recording');
  await see('This makes version 2 of Newer letter');
  await page.getByLabel('Name').fill('Letter');
  await see('This makes version 3 of Letter');
  await follow('Letter');
  await product.must(204, 'DELETE', `/recordings/${again.recordingId}`);
  await see('A recording, since deleted');
});

test('offers to do for every row what was shown on one', async () => {
  const { page, press, see, inspect } = owner;
  const { person, product } = stage;
  const names = ['Alder', 'Birch', 'Cedar'];
  const rows = names.map((it) => `<tr><td>${it}<td><button name="who" value="${it}">Pay</button>`).join('');
  const table = `<table><tr><th>Customer<th>Action${rows}</table>`;
  await openApp(['Bills', `<form method="post" target="sink">${table}</form><iframe name="sink" hidden></iframe>`]);
  await record('Pay all');
  await person.click((await person.look()).find(({ name }) => name === 'Pay'));
  await press('Stop');
  await page.getByRole('checkbox', { name: 'Do for every row what was done for "Alder"' }).check();
  await see('For each');
  await inspect('recording-loop');
  await press('Make the task');
  await see('Recent runs');
  const loop = (await product.get('/tasks/Pay all')).steps.find(({ action }) => action === 'each');
  expect(loop.steps).toContainEqual(
    expect.objectContaining({ description: 'Click the "Pay" button near "{{row.Customer}}"' }),
  );
});
