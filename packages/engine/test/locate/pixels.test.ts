// Targets that are described and found by their pixels alone, in native apps.
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { contains, pointIn } from '../../src/geometry.ts';
import { imageLocator } from '../../src/locate/image/locator.ts';
import { ocrLocator } from '../../src/locate/ocr/locator.ts';
import { Progress } from '../../src/progress.ts';
import { describeAt } from '../../src/vision/describe.ts';
import { createVision } from '../../src/vision/vision.ts';
import { type RunContext, startStage } from './stage.ts';

const vision = createVision();
const [ocr, image] = [ocrLocator(vision), imageLocator(vision)];
let stage: RunContext;

beforeAll(async () => {
  stage = await startStage();
});

afterAll(async () => {
  await vision.close();
  await stage?.stop();
});

describe('a Tk form', () => {
  const USUAL = {
    font: 'DejaVu Sans',
    size: 10,
    fields: ['Street', 'Quantity', 'Town'],
    rows: ['Oslo', 'Lima', 'Quito'],
  };
  const DESCRIPTIONS = {
    Street: { role: 'entry', label: 'Street', labelAt: 'left' },
    Quantity: { role: 'entry', label: 'Quantity', labelAt: 'left' },
    Remarks: { role: 'entry', label: 'Remarks', labelAt: 'above' },
    Urgent: { role: 'check box', name: 'Urgent' },
    Print: { role: 'push button', name: 'Print' },
    'Ship Lima': { role: 'push button', name: 'Ship', near: 'Lima' },
    'Icon Lima': { near: 'Lima' },
  };
  const recorded = {};

  async function open(changes = {}) {
    await stage.machine.closeApps();
    const script = fileURLToPath(new URL('form.py', import.meta.url));
    await stage.machine.open('/usr/bin/python3', [script, JSON.stringify({ ...USUAL, ...changes })], /^Ready/);
    await stage.machine.run('xdotool', 'mousemove', 0, 0);
    await stage.still();
    return JSON.parse(stage.machine.read('boxes.json'));
  }

  test('each control is described while the pointer rests on it', async () => {
    const boxes = await open();
    for (const [key, expected] of Object.entries(DESCRIPTIONS)) {
      await stage.person.moveTo(boxes[key]);
      const { box, ...words } = await describeAt(vision, await stage.still(), pointIn(boxes[key]));
      expect(words, key).toEqual(expected);
      recorded[key] = await stage.record(words, box);
    }
  });

  test.each([
    ['reordered', { fields: ['Town', 'Street', 'Quantity'], rows: ['Lima', 'Quito', 'Oslo'] }],
    ['dark, in a large serif font', { dark: true, font: 'DejaVu Serif', size: 16 }],
    ['in a small monospace font', { font: 'DejaVu Sans Mono', size: 9 }],
  ])('and found again: %s', async (_, changes) => {
    const boxes = await open(changes);
    for (const key of Object.keys(DESCRIPTIONS)) {
      const sighting = await stage.look(key.startsWith('Icon') ? image : ocr, recorded[key]);
      expect(sighting, key).toMatchObject({ kind: 'found' });
      expect(contains(boxes[key], sighting.point), key).toBe(true);
    }
  });

  test('another icon in its place is not taken for it', async () => {
    await open({ icon: 'question' });
    expect(await stage.look(image, recorded['Icon Lima'])).toMatchObject({ kind: 'blind' });
  });

  test("the window's text is read", async () => {
    const progress = new Progress(60_000);
    const { lines } = await vision.readText(progress, await stage.still());
    expect(lines.map(({ text }) => text)).toEqual(expect.arrayContaining(['Town:', 'Print all', 'Quito']));
  });
});

describe('GTK targets recorded from the tree', () => {
  const open = async (env = {}) => {
    await stage.machine.closeApps();
    stage.machine.launch('mousepad', ['--disable-server'], env);
    await stage.machine.place(/Mousepad/);
    await stage.still();
  };

  test('are found by pixels in a dark theme at twice the scale, menus included', async () => {
    await open();
    const record = async (target) =>
      stage.record(target, await stage.person.see({ role: target.role, name: new RegExp(`^${target.name}`) }));
    const menu = await record({ role: 'menu', name: 'File' });
    await stage.person.click({ role: 'menu', name: 'File' });
    await stage.person.see({ role: 'menu item', name: /^Save As/ });
    await stage.still();
    const item = await record({ role: 'menu item', name: 'Save As...', popup: true });
    const { windows, screen } = stage.desktop.display;
    const list = await screen.capture(windows.all().find(({ kind }) => kind === 'popup').box);
    const besideItsWords = pointIn(await stage.person.see({ name: /^Save As/ }));
    expect(await describeAt(vision, list, besideItsWords, { menu: true })).toMatchObject({ name: 'Save As...' });

    await open({ GDK_SCALE: '2', GTK_THEME: 'Adwaita:dark' });
    expect(await stage.look(ocr, item)).toMatchObject({ kind: 'absent' });
    const [byImage, byWords] = [await stage.look(image, { ...menu, confidence: 0.7 }), await stage.look(ocr, menu)];
    expect([byImage.kind, byWords.kind]).toEqual(['found', 'found']);
    await stage.person.click(byWords.point);
    await stage.still();
    await stage.person.click((await stage.look(ocr, item)).point);
    expect((await stage.machine.window(/^Save As/)).title).toBe('Save As');
  });
});
