// Tasks done by keyboard alone, where keys pick by place and the place has changed.
import { expect, test } from 'vitest';
import { sleep } from '../support/wait.ts';
import { descriptions, expectFailed, expectPassed, openChromium, useStage, useZenity, visit } from './stage.ts';

const stage = useStage();
const { zenity, answer } = useZenity(stage);
const BRIEF = { stepTimeoutMs: 3000 };

/** Looks at the screen before each key, as a person does who walks through a list. */
async function press(...keys: string[]) {
  for (const key of keys) {
    await stage.person.look();
    await stage.person.press(key);
  }
}

const field = (name: string, more = '') => `<p><label>${name} <input name="${name}" ${more}></label>`;
const form = (body: string) => ['Form', `<form method="post" autocomplete="off">${body}</form>`];
const SAVE = '<button>Save</button>';

async function learnOn(body: string, demonstrate: () => Promise<unknown>) {
  const { desktop, product, person, site } = stage;
  site.pages['/'] = form(body);
  await openChromium(stage, 'Form');
  await person.see({ role: /entry|combo box/, focused: true });
  return product.learn(async () => {
    await person.look();
    await demonstrate();
    await desktop.window(/^Received/);
  });
}

async function playOn(body: string, task, options = {}) {
  stage.site.posts.length = 0;
  await visit(stage, form(body));
  await stage.person.see({ role: /entry|combo box/, focused: true });
  return stage.product.play(task, options);
}

test.each([
  ['Enter', () => press('Return'), 'wrong_field'],
  ['a click on OK', () => stage.person.click({ role: 'push button', name: 'OK' }), 'no_effect'],
])('a row that arrow keys picked is confirmed by %s only if it has the same words', async (_, confirm, code) => {
  const list = '--list --height 400 --column Item';
  await zenity(`${list} Apples Pears Plums`);
  const task = await stage.product.learn(async () => {
    await press('Down', 'Down');
    await confirm();
  });
  await zenity(`${list} Plums Apples Figs Pears`);
  const run = await stage.product.play(task, BRIEF);
  expectFailed(run, code);
  expect(run.error.message).toMatch(/"Plums".*"Figs"/);
  expect(stage.desktop.read('answer')).toBe('');
  await zenity(`${list} Kiwis Limes Plums Figs`);
  expectPassed(await stage.product.play(task));
  expect(await answer()).toBe('Plums\n0\n');
});

test('Space ticks a row by its words', async () => {
  const { product, person } = stage;
  const list = '--list --checklist --height 400 --column Buy --column Item';
  await zenity(`${list} FALSE Apples FALSE Pears`);
  const task = await product.learn(async () => {
    await press('Down', 'Right', 'space');
    await person.click({ role: 'push button', name: 'OK' });
  });
  await zenity(`${list} FALSE Pears FALSE Figs`);
  expectFailed(await product.play(task, BRIEF), 'wrong_field');
  await zenity(`${list} FALSE Limes FALSE Pears`);
  expectPassed(await product.play(task));
  expect(await answer()).toBe('Pears\n0\n');
});

test('a row that was sought by typing is found wherever it is', async () => {
  const list = '--list --height 400 --column Item';
  await zenity(`${list} Apples Pears Plums`);
  const task = await stage.product.learn(async () => {
    await press('P', 'l', 'Return');
    await answer();
  });
  await zenity(`${list} Kiwis Plums Apples`);
  expectPassed(await stage.product.play(task));
  expect(await answer()).toBe('Plums\n0\n');
});

test.each(['mousepad', 'featherpad'])('Enter in a menu of %s is for the item that the keys came to', async (app) => {
  const { desktop, product, person } = stage;
  const open = async () => {
    await desktop.closeApps();
    await desktop.open(app, [], /Untitled/);
    await person.see({ role: 'text', focused: true });
  };
  await open();
  const task = await product.learn(() => press('alt+f', 'Down', 'Up', 'Return'));
  expect(task.steps.at(-1)).toMatchObject({ keys: 'Return', target: { role: 'menu item', name: 'New' } });
  await open();
  expectPassed(await product.play(task));
  await open();
  const elsewhere = await product.create({ name: app, steps: task.steps.filter(({ keys }) => keys !== 'Up') });
  expectFailed(await product.play(elsewhere, BRIEF), 'wrong_field');
});

test('a form filled by keys gets the same values from another start, and a dead button is no success', async () => {
  const { person, site } = stage;
  const body = ({ before = '', city = '', news = '', size = 'S', sizes = ['S', 'M', 'L'], save = SAVE } = {}) =>
    `${field('Name', 'autofocus')}${before}${field('City', `value="${city}"`)}
    <label><input type="checkbox" name="News" ${news}>News</label>
    <label>Size <select name="Size">${sizes.map((it) => `<option ${it === size ? 'selected' : ''}>${it}`).join('')}</select></label>${save}`;
  const task = await learnOn(body(), async () => {
    await press('Tab');
    await person.type('Oslo');
    await press('Tab', 'space', 'Tab', 'Down', 'Tab', 'space');
  });
  expect(descriptions(task).filter((it) => it === 'Press Space')).toHaveLength(2);

  expectPassed(
    await playOn(body({ before: '<a href="#">Help</a>', city: 'Bergen', news: 'checked', size: 'M' }), task),
  );
  expect(site.posts).toEqual([{ Name: '', City: 'Oslo', News: 'on', Size: 'M' }]);
  const other = await playOn(body({ sizes: ['S', 'L', 'M'] }), task, BRIEF);
  expect(other.error?.message).toBe('The keys were meant to come to "M", but came to "L"');
  const dead = await playOn(
    body({ save: `<button type="button" onclick="this.after('Not saved')">Save</button>` }),
    task,
    BRIEF,
  );
  expectFailed(dead, 'no_effect');
  expect(site.posts).toEqual([]);
});

test('keys pick in an opened list and among suggestions, and quick Spaces each count', async () => {
  const body = `${field('City', 'autofocus list="cities"')}<datalist id="cities"><option>Oslo, Norway<option>Paris, France</datalist>
    <label>Size <select name="Size"><option>S<option>M<option>L</select></label>
    <button type="button" onclick="textContent = 'More ' + ++form.Count.value">More</button><input type="hidden" name="Count">${SAVE}`;
  const task = await learnOn(body, async () => {
    await stage.person.type('Osl');
    await sleep(600);
    await press('Down', 'Return', 'Tab', 'space', 'Down', 'Down', 'Return', 'Tab');
    await stage.person.look();
    await stage.desktop.run('xdotool', 'key', '--delay', 0, 'space', 'space', 'space');
    await stage.person.see({ name: 'More 3' });
    await stage.person.click({ role: 'push button', name: 'Save' });
  });
  expectPassed(await playOn(body, task));
  expect(stage.site.posts).toEqual([{ City: 'Oslo, Norway', Size: 'L', Count: '3' }]);
});

test('in the field of a list, End moves the caret', async () => {
  const entry = '--entry --entry-text alpha beta gamma';
  await zenity(entry);
  const task = await stage.product.learn(() => press('Down', 'End', 'BackSpace', 'Return'));
  await zenity(entry);
  expectPassed(await stage.product.play(task));
  expect(await answer()).toBe('bet\n0\n');
});

test('a field that passes the focus on when it is full keeps its last letter', async () => {
  const passOn = 'maxlength="2" oninput="if (value.length === 2) form[[...form].indexOf(this) + 1].focus()"';
  const body = field('Day', `autofocus ${passOn}`) + field('Month', passOn) + field('Year') + SAVE;
  const task = await learnOn(body, () => press(...'120525', 'Return'));
  expectPassed(await playOn(body, task));
  expect(stage.site.posts).toEqual([{ Day: '12', Month: '05', Year: '25' }]);
});
