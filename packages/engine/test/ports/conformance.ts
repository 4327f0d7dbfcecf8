// What every back end must do alike. Each calls `conformsToPorts` with a desktop that shows the same form.
import type { Point } from '@reprise/schema';
import { afterAll, beforeAll, expect, test } from 'vitest';
import type { Desktop } from '../../src/desktop/ports/desktop.ts';
import { focusIn } from '../../src/desktop/tree/focus.ts';
import { cellOf } from '../../src/desktop/tree/grid.ts';
import { elementAt } from '../../src/desktop/tree/hit-test.ts';
import { walk } from '../../src/desktop/tree/walk.ts';
import { DesktopWatcher } from '../../src/desktop/watcher.ts';
import { contains, pointIn } from '../../src/geometry.ts';
import { Progress } from '../../src/progress.ts';
import { changedBox } from '../../src/vision/diff.ts';

export interface BackEnd {
  /**
   * It shows a window "Ports" with a field "Name", a password field "PIN", a tick box "Urgent", a button "Ask" that opens
   * a dialog "Question" with a button "Close", a table of two customers, and a button "Remove me". See form.py.
   */
  desktop: Desktop;
  /** Input that does not go through the ports. */
  person: { click(point: Point): Promise<unknown>; type(text: string): Promise<unknown> };
  /** Lets time pass until the work has ended. */
  drive<T>(work: Promise<T>): Promise<T>;
  stop(): Promise<unknown>;
}

export function conformsToPorts(start: () => Promise<BackEnd>) {
  let backEnd: BackEnd;
  beforeAll(async () => {
    backEnd = await start();
  });
  afterAll(() => backEnd?.stop());

  async function toolsOf(desktop: Desktop) {
    const { display, accessibility, clock } = desktop;
    const progress = Progress.on(clock, 30_000);
    const watcher = new DesktopWatcher(desktop);
    const until = async (probe) => (await watcher.until(progress, probe)) ?? expect.fail(`Never true: ${probe}`);
    const windowOf = (title: string) =>
      until(() => display.windows.all().find((it) => it.title === title && it.visible));
    const look = (title = 'Ports') => until(async () => accessibility.look(progress, await windowOf(title)));
    async function find(name: string, title?: string) {
      const elements = await walk([(await look(title)).frame]);
      const names = await Promise.all(elements.map((it) => it.name()));
      return elements[names.indexOf(name)];
    }
    const middleOf = async (name: string, title?: string) => pointIn(await (await find(name, title)).box());
    const input = await display.openInput();
    const click = async (name: string, title?: string) => input.click(progress, await middleOf(name, title));
    const close = async () => {
      watcher.close();
      await input.close();
    };
    return { ...desktop, ...display, progress, until, windowOf, look, find, middleOf, input, click, close };
  }

  const conforms = (name: string, check) =>
    test(name, () => backEnd.drive(toolsOf(backEnd.desktop).then((tools) => check(tools).finally(tools.close))));

  conforms(
    'a window is listed, active, on a monitor, and found at its points',
    async ({ windows, screen, windowOf }) => {
      const window = await windowOf('Ports');
      expect(window).toMatchObject({ kind: 'normal', modal: false, pid: expect.any(Number) });
      expect([windows.get(window.id), windows.active(), windows.at(pointIn(window.box))]).toEqual([
        window,
        window,
        window,
      ]);
      expect((await screen.monitors()).some((it) => contains(it, pointIn(window.box)))).toBe(true);
      expect(await screen.lockedBy()).toEqual({ kind: 'absent' });
    },
  );

  conforms(
    'elements have roles, parents and boxes, and are hit at them',
    async ({ look, find, middleOf, windowOf }) => {
      const [tree, box] = [await look(), await find('Urgent')];
      expect([await box.role(), await (await find('Ask')).role()]).toEqual(['check box', 'push button']);
      expect((await box.ancestors()).at(-1).id).toBe(tree.frame.id);
      expect(contains((await windowOf('Ports')).box, await middleOf('Urgent'))).toBe(true);
      expect((await elementAt(tree, await middleOf('Urgent'))).id).toBe(box.id);
      expect(await tree.byId(box.id).name()).toBe('Urgent');
    },
  );

  conforms('a grid gives its size, headers and cells, and no children', async ({ look }) => {
    const [table] = await walk([(await look()).frame], { roles: new Set(['table']) });
    expect([await table.isGrid(), await table.gridSize(), await table.children()]).toEqual([
      true,
      { rows: 2, columns: 2 },
      [],
    ]);
    expect(await (await table.headerOf(1)).name()).toBe('Orders');
    const cell = await table.cellAt(1, 0);
    expect(await cell.name()).toBe('Birch');
    expect(await cellOf(cell)).toMatchObject({ row: 1, column: 0 });
  });

  conforms('a click ticks a box, which repaints the window', async ({ screen, windowOf, find, click, until }) => {
    const { box } = await windowOf('Ports');
    const before = await screen.capture(box);
    expect([before.box, before.data.length]).toEqual([box, 4 * box.width * box.height]);
    const painted = [];
    const stop = screen.onDamage((it) => painted.push(it));
    await click('Urgent');
    await until(async () => (await (await find('Urgent')).state()).checked);
    await until(async () => painted.length && changedBox(before, await screen.capture(box)));
    stop();
  });

  conforms(
    'text in any script reaches the field with the focus',
    async ({ progress, windowOf, look, find, click, input, until }) => {
      const to = { window: (await windowOf('Ports')).id };
      await click('Name');
      await until(async () => (await focusIn(await look()))?.id === (await find('Name')).id);
      await input.type(progress, 'old', to);
      await input.press(progress, 'Control+A', to);
      await input.type(progress, 'Zoë 日本!', to);
      await until(async () => (await (await find('Name')).text()) === 'Zoë 日本!');
      expect(await (await find('Name')).aroundCaret(100)).toEqual({ before: 'Zoë 日本!', after: '' });
      expect(await (await find('PIN')).text()).toBeUndefined();
    },
  );

  conforms('a guard that throws stops the keys', async ({ progress, windowOf, find, input, windows }) => {
    const { id } = await windowOf('Ports');
    const guard = () => Promise.reject(new Error('stop'));
    await expect(input.type(progress, 'stray', { window: id, guard })).rejects.toThrow('stop');
    expect(await windows.ping(progress, id)).not.toBe('silent');
    expect(await (await find('Name')).text()).not.toContain('stray');
  });

  conforms(
    'a dialog names its owner, and takes the keys until it closes',
    async ({ windows, windowOf, click, input, until }) => {
      const owner = await windowOf('Ports');
      await click('Ask');
      await until(async () => (await input.focused())?.title === 'Question');
      expect(await windowOf('Question')).toMatchObject({
        kind: 'dialog',
        modal: true,
        transientFor: owner.id,
        pid: owner.pid,
      });
      await click('Close', 'Question');
      await until(() => windows.all().every((it) => it.title !== 'Question') && windows.active()?.id === owner.id);
    },
  );

  conforms('an element that was removed has no state', async ({ look, find, click, until }) => {
    const [tree, element] = [await look(), await find('Remove me')];
    await click('Remove me');
    await until(async () => (await tree.afresh(element).state()) === undefined);
  });

  conforms('boxes follow a window that is moved', async ({ windows, windowOf, middleOf, until }) => {
    const [{ id, frame }, before] = [await windowOf('Ports'), await middleOf('Ask')];
    await windows.move(id, { x: frame.x + 8, y: frame.y + 6 });
    await until(async () => {
      const { x, y } = await middleOf('Ask');
      return x === before.x + 8 && y === before.y + 6;
    });
  });

  conforms(
    "the person's input is heard, and that of Reprise is not",
    async ({ watchInput, click, middleOf, until }) => {
      const heard = [];
      const watch = await watchInput((event) => heard.push(event));
      await click('Urgent');
      const point = await middleOf('Name');
      await backEnd.person.click(point);
      await backEnd.person.type('x');
      await until(() => heard.some(({ type }) => type === 'text'));
      await watch.close();
      expect(heard.filter(({ type }) => type !== 'motion')).toMatchObject([
        { type: 'button', button: 'left', down: true, point },
        { type: 'button', button: 'left', down: false, point },
        { type: 'text', text: 'x' },
      ]);
    },
  );

  conforms(
    'a run is told that the person intervened, and not of its own input',
    async ({ watchPerson, click, middleOf, until }) => {
      const heard = [];
      const watch = await watchPerson((intervention) => heard.push(intervention));
      await click('Urgent');
      await backEnd.person.click(await middleOf('Name'));
      await backEnd.person.type('y');
      await until(() => heard.length >= 2);
      await watch.close();
      expect(heard).toEqual([{ stopKey: false }, { stopKey: false }]);
    },
  );

  conforms('a pointer of its own is given only where it is declared', async ({ capabilities, openInput }) => {
    const opening = openInput({ pointer: 'own' }).then(
      (own) => own.close().then(() => own.pointer),
      ({ code }) => code,
    );
    expect(await opening).toBe(capabilities.ownPointer ? 'own' : 'pointer_unavailable');
  });
}
