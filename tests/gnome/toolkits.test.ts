// Each toolkit's task is recorded once, and then replayed under changing conditions. The tests build on each other.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { expectFailed, expectPassed } from '../replay/stage.ts';
import { CHROMIUM_FLAGS } from '../support/desktop.ts';
import { type Product, startProduct } from '../support/product.ts';
import { startSite } from '../support/site.ts';
import { until } from '../support/wait.ts';
import { BOOKINGS_APP, ORDERS_APP, TICKETS_APP } from './support/apps.ts';
import { type GnomeDesktop, startGnome } from './support/desktop.ts';
import { createPerson } from './support/person.ts';

let gnome: GnomeDesktop;
let person: ReturnType<typeof createPerson>;
let product: Product;
let site: Awaited<ReturnType<typeof startSite>>;

beforeAll(async () => {
  gnome = await startGnome({ size: '1920x1320' });
  [product, site] = await Promise.all([startProduct(gnome), startSite()]);
  site.pages['/'] = [
    'Delivery',
    `<form method="post" onsubmit="return confirm('Dispatch it?')"><label>Recipient <input name="recipient"></label>
    <label>Speed <select name="speed"><option>Slow<option>Normal<option>Express</select></label>
    <label>Depot <select name="depot">${Array.from({ length: 60 }, (_, i) => `<option>Depot ${i + 1}`).join('')}</select></label>
    <p><label><input type="checkbox" name="fragile"> Fragile</label> <button>Dispatch</button>
    <p><input type="hidden" name="load"><button type="button" draggable="true" ondragstart="event.dataTransfer.setData('text/plain', 'Parcel')">Parcel</button>
    <button type="button" style="margin-left: 120px" ondragover="return false" ondrop="this.form.load.value = this.textContent = 'Loaded'; return false">Van</button></form>`,
  ];
});
beforeEach(forgetResults);
afterEach((context) => gnome.keepEvidence(context).finally(gnome.closeApps));
afterAll(async () => {
  site?.close();
  await product?.stop();
  await gnome?.stop();
});

const RESULT_FILES = ['orders.txt', 'bookings.txt', 'tickets.txt'];

function forgetResults() {
  for (const name of RESULT_FILES) rmSync(join(gnome.home, name), { force: true });
  site.posts.length = 0;
}

const APPS = {
  'GTK 3': {
    open: (x, y, scale = 1) =>
      gnome.open(
        'python3',
        [ORDERS_APP],
        /^Orders/,
        [x, y, 420, 420].map((it) => it * scale),
      ),
    async demonstrate() {
      await person.click({ name: 'Customer' });
      await person.type('Ada');
      await person.click({ role: 'combo box' });
      await person.click({ role: 'menu item', name: 'Blue' });
      await person.click({ name: 'Shipping' }, 3);
      await person.click({ name: 'Courier' });
      await person.drag({ name: 'Pears' }, { name: 'Crate' });
      await person.click({ name: 'Order' });
      await person.hover({ name: 'Size' });
      await person.click({ name: 'Medium' });
      await person.click({ name: 'Order' });
      await person.click({ name: 'Finish' });
      await person.click({ name: 'Send' });
    },
    result: () => gnome.read('orders.txt')?.trim(),
    cornerHeight: 170,
    expected: (text) => `${text}|Medium|Courier|Pears|Blue`,
  },
  'GTK 4': {
    open: (x, y, scale = 1, ...args) =>
      gnome.open(
        'python3',
        [BOOKINGS_APP, ...args],
        /^Bookings/,
        [x, y, 420, 300].map((it) => it * scale),
      ),
    async demonstrate() {
      await person.click({ name: 'Guest' });
      await person.type('Ada');
      await person.click({ name: 'Room' });
      await person.click({ role: 'menu item', name: 'Double' });
      await person.click({ name: 'Breakfast' });
      await person.hover({ name: 'Book' });
      await person.click({ name: 'Book' });
      await person.click({ name: 'Confirm booking' });
    },
    result: () => gnome.read('bookings.txt')?.trim(),
    cornerHeight: 150,
    expected: (text) => `${text}|Double|True|Confirm booking`,
  },
  'Qt 6': {
    open: (x, y, scale = 1) =>
      gnome.open(
        'python3',
        [TICKETS_APP],
        /^Tickets/,
        [x, y, 420, 240].map((it) => it * scale),
      ),
    async demonstrate() {
      await person.click({ name: 'Subject' });
      await person.type('Ada');
      await person.click({ role: 'combo box' });
      await person.click({ role: 'list item', name: 'Support' });
      await person.click({ name: 'Ticket' });
      await person.hover({ name: 'Priority' });
      await person.click({ name: 'High' });
      await person.click({ name: 'Ticket' });
      await person.click({ name: 'Submit' });
      await person.click({ name: 'Yes' });
    },
    result: () => gnome.read('tickets.txt')?.trim(),
    cornerHeight: 240,
    expected: (text) => `${text}|Support|High`,
  },
  Chromium: {
    async open(x, y, scale = 1) {
      const flags = [...CHROMIUM_FLAGS, `--user-data-dir=${join(gnome.home, 'profile')}`, '--remote-debugging-port=0'];
      await gnome.open(
        'chromium',
        [...flags, '--hide-crash-restore-bubble', `${site.url}/`],
        /^Delivery/,
        [x, y, 700, 520].map((it) => it * scale),
      );
      await createPerson(gnome).see({ name: 'Dispatch' });
    },
    async demonstrate() {
      await person.click({ role: 'entry', name: 'Recipient' });
      await person.type('Ada');
      await person.click({ role: 'combo box', name: 'Speed' });
      await person.click({ role: 'menu item', name: 'Express' });
      await person.click({ role: 'combo box', name: 'Depot' });
      await person.click({ role: 'menu item', name: 'Depot 7' });
      await person.click({ role: 'check box', name: 'Fragile' });
      await person.drag({ name: 'Parcel' }, { name: 'Van' });
      await person.click({ name: 'Dispatch' });
      await person.click({ name: 'OK' });
      await gnome.window(/^Received/);
    },
    result: () => site.posts.map((post) => Object.values(post).join('|')).join(),
    cornerHeight: 300,
    expected: (text) => `${text}|Express|Depot 7|on|Loaded`,
  },
};

const tasks = {};

async function record(name: string, scale = 1) {
  const app = APPS[name];
  person = createPerson(gnome, scale);
  const demonstrate = async () => {
    await app.demonstrate();
    expect(await until('the result', app.result)).toBe(app.expected('Ada'));
  };
  const task = await product.learn(demonstrate, { params: { text: 'Ada' } });
  expect((await gnome.windows()).filter((it) => it.onXwayland)).toEqual([]);
  await gnome.closeApps();
  forgetResults();
  return task;
}

async function replay(name: string, text: string, task = tasks[name]) {
  const run = await product.play(task, { params: { text } });
  expectPassed(run);
  expect(await until('the result', APPS[name].result)).toBe(APPS[name].expected(text));
  const byPixels = run.steps.filter(({ locator }) => locator === 'ocr' || locator === 'image');
  expect(byPixels.map(({ description }) => description)).toEqual([]);
}

describe.each(Object.entries(APPS))('%s', (name, app) => {
  test('is recorded, and replayed from nothing with text that the layout lacks', async () => {
    await app.open(100, 80);
    tasks[name] = await record(name);
    await replay(name, 'Zoë 日本 <€>');
  });

  test('is replayed in a corner of the screen, where the Shell moves its menus', async () => {
    await app.open(1920 - 430, 1320 - app.cornerHeight);
    await replay(name, 'Corner');
  });
});

test('a look-alike of a button stops the run, and is not pressed', async () => {
  await APPS['GTK 4'].open(500, 300, 1, 'look-alike');
  const run = await product.play(tasks['GTK 4'], { stepTimeoutMs: 8000 });
  expectFailed(run, 'target_not_found');
  expect(run.error.message).toContain('Confirm booking');
  await gnome.window(/^Review/);
  expect(gnome.read('bookings.txt')).toBeUndefined();
});

describe.each([
  ['logical pixels', "['scale-monitor-framebuffer']", 960, 'GTK 3'],
  ['physical pixels', '[]', 1920, 'GTK 4'],
])('at a scale of 2 in %s', (_, features, width, recorded) => {
  beforeAll(async () => {
    await gnome.set('mutter', 'experimental-features', features);
    await until('the scale', async () => {
      await gnome.setScale(2);
      return gnome.inShell((_, width) => global.screen_width === width, width);
    });
  });

  test.each(Object.keys(APPS))('%s is replayed in a window that has moved', async (name) => {
    await APPS[name].open(210, 110, width / 960);
    await replay(name, 'Grüße');
  });

  test('a task is recorded, and replayed at a scale of 1', async () => {
    await APPS[recorded].open(100, 80, width / 960);
    const task = await record(recorded, width / 960);
    await gnome.setScale(1);
    await replay(recorded, 'Grüße', task);
  });
});
