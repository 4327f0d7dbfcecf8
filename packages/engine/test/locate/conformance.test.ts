// What every locator must do, tried on one web page that all of them can see.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { contains } from '../../src/geometry.ts';
import { atspiLocator } from '../../src/locate/atspi/locator.ts';
import { cdpLocator } from '../../src/locate/cdp/locator.ts';
import { coordinateLocator } from '../../src/locate/coordinate/locator.ts';
import { imageLocator } from '../../src/locate/image/locator.ts';
import { ocrLocator } from '../../src/locate/ocr/locator.ts';
import { createVision } from '../../src/vision/vision.ts';
import { type RunContext, startStage } from './stage.ts';

const vision = createVision();
const cdp = cdpLocator();
const locators = [cdp, atspiLocator(), ocrLocator(vision), imageLocator(vision), coordinateLocator(vision)];

const RECORDED = {
  fields: ['Full name', 'Email'],
  toggle: 'Gift wrap',
  buttons: ['Save contact', 'Delete'],
  rows: ['Alder Printing', 'Harbor Supplies', 'Maple Travel'],
  facts: { 'Order number': 'AB1234', 'Tracking number': 'ZX5678' },
  approvable: (_: string) => true,
  style: '',
};

function page(changes = {}) {
  const { fields, toggle, buttons, rows, facts, approvable, style } = { ...RECORDED, ...changes };
  const labelled = (label, control) =>
    `<p><label><span style="display: inline-block; width: 8em">${label}</span>${control}</label>`;
  return `<style>${style}</style>
    ${fields.map((label) => labelled(label, '<input>')).join('')}${labelled(toggle, '<input type=checkbox>')}
    <p>${buttons.map((name) => `<button>${name}</button>`).join(' ')}
    <table>${rows.map((name) => `<tr><td>${name}<td>Pending<td>${approvable(name) ? '<button>Approve</button>' : 'Paid'}`).join('')}</table>
    <table>${Object.entries(facts)
      .map(([label, value]) => `<tr><th align=left>${label}<td>${value}`)
      .join('')}</table>`;
}

// Each target, and how the scripted person finds it with no help from Reprise.
const TARGETS = {
  button: [{ role: 'push button', name: 'Save contact' }],
  field: [{ role: 'entry', name: 'Email' }],
  toggle: [{ role: 'check box', name: 'Gift wrap' }],
  twin: [{ role: 'push button', name: 'Approve', near: ['Harbor Supplies'] }, { near: { name: 'Harbor Supplies' } }],
  value: [
    { role: 'static', name: 'ZX5678', label: 'Tracking number', byLabel: true },
    { role: 'static', name: /^ZX/ },
  ],
};
const ALL = Object.keys(TARGETS);

let stage: RunContext;
const recorded = {};

function truthOf(key) {
  const [{ role, name }, by] = TARGETS[key];
  return stage.person.see({ role, name, ...by });
}

beforeAll(async () => {
  stage = await startStage();
  await stage.openBrowser(page());
  for (const key of ALL) {
    const target = { ...TARGETS[key][0], ancestors: [{ role: 'document web' }] };
    recorded[key] = await stage.record(target, await truthOf(key));
  }
});

afterAll(async () => {
  await vision.close();
  await stage?.stop();
});

/** No locator may point at anything else, and those named must find the targets named. */
function findsOnlyTheTarget(situation, changes, mustFind) {
  describe(situation, () => {
    const truths = {};
    beforeAll(async () => {
      await stage.show(page(changes));
      for (const key of ALL) truths[key] = await truthOf(key);
    });
    describe.each(locators)('$name', (locator) => {
      test.each(ALL)('%s', async (key) => {
        const sighting = await stage.look(locator, recorded[key]);
        if ((mustFind[locator.name] ?? ALL).includes(key)) expect(sighting).toMatchObject({ kind: 'found' });
        expect(sighting.kind === 'found' ? contains(truths[key], sighting.point) : sighting.kind).toBeOneOf([
          true,
          'blind',
        ]);
      });
    });
  });
}

findsOnlyTheTarget('on the same page', {}, {});

findsOnlyTheTarget(
  'with everything in another order, and a new value',
  {
    fields: ['Email', 'Full name'],
    buttons: ['Delete', 'Save contact'],
    rows: ['Harbor Supplies', 'Harper Supplies', 'Maple Travel'],
    facts: { 'Tracking number': 'ZX9012', 'Order number': 'AB1234' },
  },
  { image: ['button', 'field', 'toggle', 'twin'], coordinate: ['toggle'] },
);

findsOnlyTheTarget(
  'in a dark theme with a larger font',
  { style: ':root { color-scheme: dark } :root body { font: 21px serif }' },
  { image: [], coordinate: [] },
);

function refuses(situation, changes, keys, kind) {
  describe(situation, () => {
    beforeAll(() => stage.show(page(changes)));
    describe.each(locators)('$name', (locator) => {
      test.each(keys)(`%s is ${kind}`, async (key) => {
        expect(await stage.look(locator, recorded[key])).toMatchObject({ kind, note: expect.stringMatching(/\w/) });
      });
    });
  });
}

refuses(
  'with a look-alike in the place of each target',
  {
    fields: ['Full name', 'Emails'],
    toggle: 'Gift card',
    buttons: ['Share contact', 'Save contacts'],
    rows: ['Alder Printing', 'Harper Supplies', 'Harbor Supplies Ltd'],
    facts: { 'Order number': 'AB1234', 'Packing number': 'ZX5678' },
  },
  ALL,
  'absent',
);

refuses(
  "when only the next row has the row's button",
  { approvable: (name) => name === 'Maple Travel' },
  ['twin'],
  'absent',
);

refuses(
  'when two fit',
  { buttons: ['Save contact', 'Save contact'], rows: ['Alder Printing', 'Harbor Supplies', 'Harbor Supplies'] },
  ['button', 'twin'],
  'ambiguous',
);

describe('when a parameter chooses another row', () => {
  beforeAll(() => stage.show(page()));
  test.each(locators)('$name finds that row, or stands back', async (locator) => {
    const { target, image } = recorded.twin;
    const sighting = await stage.look(locator, {
      target: { ...target, near: 'Maple Travel' },
      image,
      retargeted: true,
    });
    const truth = await stage.person.see({ role: 'push button', near: { name: 'Maple Travel' } });
    if (['image', 'coordinate'].includes(locator.name)) expect(sighting.kind).toBe('blind');
    else expect(contains(truth, sighting.point)).toBe(true);
  });
});

describe('with words that OCR cannot read', () => {
  const SAVE = { role: 'push button', name: '保存文件' };
  const buttons = (...names: string[]) => page({ buttons: names });

  beforeAll(async () => {
    await stage.show(buttons(SAVE.name));
    recorded.foreign = await stage.record(
      { ...SAVE, ancestors: [{ role: 'document web' }] },
      await stage.person.see(SAVE),
    );
  });

  test('the image finds them', async () => {
    await stage.show(buttons('保存文字', SAVE.name));
    const { point } = await stage.look(locators[3], recorded.foreign);
    expect(contains(await stage.person.see(SAVE), point)).toBe(true);
  });

  test('no locator takes longer or other words for them', async () => {
    await stage.show(buttons('保存文件夹', '保存文字'));
    for (const locator of locators)
      expect((await stage.look(locator, recorded.foreign)).kind, locator.name).not.toBe('found');
  });
});
