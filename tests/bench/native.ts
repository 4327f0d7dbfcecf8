// Twelve recorded steps in Mousepad and its file chooser, beside dogtail and beside a script that has nothing to find.
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { openDesktop } from '@reprise/engine/desktop/open';
import { elementAt } from '@reprise/engine/desktop/tree/hit-test';
import { DesktopWatcher } from '@reprise/engine/desktop/watcher';
import { pointIn, shift } from '@reprise/engine/geometry';
import { Progress } from '@reprise/engine/progress';
import { sleep } from '../support/wait.ts';
import { leastDelay, sideBySide, timed, timeRun, within } from './measure.ts';

const DELAYS = [0, 10, 20, 40, 80, 160, 320, 640];
const DOGTAIL = fileURLToPath(new URL('native-dogtail.py', import.meta.url));

/** Known coordinates, and no wait but for the one event that the next input needs. */
async function floor(desktop, task) {
  const { windows } = desktop.display;
  const [input, watch, progress] = [
    await desktop.display.openInput(),
    new DesktopWatcher(desktop),
    new Progress(10_000),
  ];
  const when = (probe) => watch.until(progress, probe);
  const main = windows.active();
  const title = () => windows.get(main.id).title;
  const [text, file, saveAs, folder, name, save] = task.steps.filter((step) => step.action === 'click');
  const click = ({ target, count }, window) =>
    input.click(progress, shift(pointIn(target.box, target.point), window.box), { count });
  const painted = async (box) => {
    const since = performance.now();
    await when(() => watch.stillFor(box) < performance.now() - since);
  };
  try {
    return await timed(async () => {
      await click(text, main);
      await input.type(progress, 'Quarterly figures', { window: main.id });
      await click(file, main);
      await when(() => windows.all().some((it) => it.kind === 'popup'));
      await windows.ping(progress, main.id);
      await click(saveAs, main);
      const dialog = await when(() => windows.active()?.kind === 'dialog' && windows.active());
      const row = shift(folder.target.box, dialog.box);
      const inked = async () =>
        (await desktop.display.screen.capture(row)).data.some((byte, i) => i % 4 === 1 && byte < 100 && byte > 0);
      await when(inked);
      await windows.ping(progress, dialog.id);
      await click(folder, dialog);
      await painted(row);
      await when(async () => !(await inked()));
      await click(name, dialog);
      // The chooser enables its button a while after the last key.
      const saveButton = desktop.accessibility
        .look(progress, dialog)
        .then(async (tree) => ({ tree, element: await elementAt(tree, shift(pointIn(save.target.box), dialog.box)) }));
      await input.press(progress, 'ctrl+a', { window: dialog.id });
      await input.type(progress, 'report.txt', { window: dialog.id });
      const button = await saveButton;
      await when(async () => (await button.tree.afresh(button.element).state())?.enabled);
      await click(save, dialog);
      await when(() => title().includes('report.txt') && windows.active()?.id === main.id);
      await input.type(progress, ' are in', { window: main.id });
      await when(() => title().startsWith('*'));
      await input.press(progress, 'ctrl+s', { window: main.id });
      await when(() => !title().startsWith('*'));
    });
  } finally {
    watch.close();
    await input.close();
  }
}

export async function native({ desktop, product, person }) {
  async function fresh() {
    await desktop.closeApps();
    rmSync(join(desktop.home, 'Reports'), { recursive: true, force: true });
    for (const folder of ['Letters', 'Reports', 'Taxes']) mkdirSync(join(desktop.home, folder), { recursive: true });
    desktop.write(
      '../config/glib-2.0/settings/keyfile',
      '[org/gtk/settings/file-chooser]\nwindow-position=(200, 100)\nwindow-size=(900, 600)\n',
    );
    await desktop.open('mousepad', [], /^Untitled/, [100, 80, 900, 600]);
    await person.moveTo({ x: 10, y: 10 });
    await sleep(500);
  }
  const saved = () => desktop.read('Reports/report.txt') === 'Quarterly figures are in';
  const checked = (name: string, work: () => Promise<number>) => async () => {
    await fresh();
    const ms = await work();
    if (!saved()) throw new Error(`${name} did not save the file`);
    return ms;
  };

  await fresh();
  const task = await product.learn(async () => {
    await person.click({ role: 'text' });
    await person.type('Quarterly figures');
    await person.click({ role: 'menu', name: 'File' });
    await person.click({ role: 'menu item', name: /^Save As/ });
    await person.doubleClick({ role: 'table cell', name: 'Reports' });
    await person.click({ role: 'text', near: { name: 'Name:' } });
    await person.press('ctrl+a');
    await person.type('report.txt');
    await person.click({ role: 'push button', name: 'Save' });
    await desktop.window(/report\.txt/);
    await person.type(' are in');
    await person.press('ctrl+s');
  });

  const dogtail = async (delay: number) => Number(await desktop.run('/usr/bin/python3', DOGTAIL, delay / 1000));
  const tryDogtail = (ms: number) => checked('dogtail', () => dogtail(ms))().catch(() => 0);
  let delay = await leastDelay(DELAYS, async (ms) => (await tryDogtail(ms)) > 0);
  /** A round that fails is not counted, and is done again with the next delay. */
  async function dogtailRound() {
    if (delay === undefined) throw new Error('dogtail passed with no delay that was tried');
    const ms = await tryDogtail(delay);
    if (ms) return ms;
    delay = DELAYS[DELAYS.indexOf(delay) + 1];
    return dogtailRound();
  }
  const engine = await openDesktop(desktop.env);
  const times = await sideBySide({
    ours: checked('Reprise', () => timeRun(product, task)),
    dogtail: dogtailRound,
    floor: checked('The floor', () => floor(engine, task)),
  }).finally(() => engine.close());
  const work = `${task.steps.filter(({ learned }) => !learned).length} recorded steps in Mousepad`;
  return [
    within(work, times.ours, 'the floor', times.floor, 1.25),
    within('The same', times.ours, `dogtail, ${delay} ms delays`, times.dogtail, 1),
  ];
}
