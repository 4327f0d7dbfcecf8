import { chmodSync } from 'node:fs';
import { expect, test } from 'vitest';
import { descriptions, expectPassed, useStage } from './stage.ts';

const stage = useStage();

/** Starts an app as Flatpak does: with its ID in a variable, and with a proxy between it and the accessibility bus. */
const LAUNCHER = `#!/bin/sh
bus=$(xprop -root AT_SPI_BUS | cut -d '"' -f 2)
socket=$(mktemp -u)
xdg-dbus-proxy "$bus" "$socket" &
until [ -S "$socket" ]; do sleep 0.05; done
echo started >> ~/../starts
FLATPAK_ID=org.example.Ask AT_SPI_BUS_ADDRESS=unix:path=$socket exec zenity "$@"
`;

test('a sandboxed app is read through its proxy, and is started again by its launcher', async () => {
  const { desktop, product, person } = stage;
  const launcher = desktop.write('../data/flatpak/exports/bin/org.example.Ask', LAUNCHER);
  chmodSync(launcher, 0o755);
  await desktop.open(launcher, ['--entry', '--title=Ask', '--text=Name'], /^Ask/);
  const task = await product.learn(async () => {
    await person.click({ role: 'text' });
    await person.type('Alder');
  });
  expect(task.steps[0]).toMatchObject({ app: 'org.example.Ask' });
  expect(descriptions(task).at(-1)).toBe('Type "Alder" into the "Name" text field');

  await desktop.closeApps();
  const run = await product.play(task);
  expectPassed(run);
  expect(run.steps[1].locator).toBe('atspi');
  expect(desktop.read('../starts')).toBe('started\nstarted\n');
  await person.see({ role: 'text', text: 'Alder' });
});
