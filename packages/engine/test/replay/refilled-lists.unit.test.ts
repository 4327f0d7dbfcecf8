import { expect, test } from 'vitest';
import { demonstrate } from '../fake/demonstrate.ts';
import { FakeDesktop } from '../fake/desktop.ts';
import { inputsOn, play } from '../fake/play.ts';
import { button, grid, label } from '../fake/widgets.ts';

/** A list that is filled anew some time after its dialog has closed, which puts the focus on its first row. */
function archive(delayMs: number, busyMs = 0) {
  const desktop = new FakeDesktop();
  const list = grid(['Name'], [['april.txt'], ['may.txt']]);
  const [first, second] = list.children.map(({ children }) => children[0]);
  const refill = () => {
    [first.is.selected, second.is.selected] = [true, false];
    owner.setFocus(first);
    owner.repaint();
  };
  const confirm = button('OK', () => {
    desktop.open[0].close();
    for (let ms = 0; ms < busyMs; ms += 100) desktop.clock.after(ms, refill);
    desktop.clock.after(delayMs, refill);
  });
  const tidy = button('Tidy', () => desktop.show('Tidy', [label('Ready'), confirm], { owner }));
  const owner = desktop.show('Archive', [tidy, list]);
  owner.shortcuts.Delete = () => Object.assign(tidy, { name: 'Tidy again' });
  return { desktop, tidy, confirm, second };
}

async function recordedTask() {
  const { desktop, tidy, confirm, second } = archive(100);
  return demonstrate(desktop, async (person) => {
    for (const it of [tidy, confirm, second]) await person.click(it);
    await person.press('Delete');
  });
}

test('a row is picked only once the list behind a closed dialog has come to rest', async () => {
  const { desktop, second } = archive(200);
  const { status } = await play(desktop, await recordedTask());
  expect([status, inputsOn(desktop).at(-1), second.is.selected]).toEqual(['passed', 'Delete may.txt', true]);
});

test('a key for the row that was clicked is not sent once another row has the focus', async () => {
  const task = await recordedTask();
  const at = task.steps.findIndex(({ action }) => action === 'key');
  const { desktop } = archive(1000);
  const { code } = await play(desktop, task.steps.toSpliced(at, 0, { action: 'wait', ms: 2000 }));
  expect([code, inputsOn(desktop).at(-1)]).toEqual(['wrong_field', 'click may.txt']);
});

test('a list that is filled for seconds is waited for', async () => {
  const { desktop } = archive(4000, 4000);
  const { status, elapsedMs } = await play(desktop, await recordedTask());
  expect([status, inputsOn(desktop).at(-1), elapsedMs > 4000]).toEqual(['passed', 'Delete may.txt', true]);
});

test('no row is picked from a list that never comes to rest', async () => {
  const { desktop } = archive(0, 100_000);
  const { code, error } = await play(desktop, await recordedTask());
  expect([code, inputsOn(desktop).at(-1)]).toEqual(['target_not_ready', 'click OK']);
  expect(error.message).toContain('has not stopped changing');
});
