import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LinkedFiles } from '../src/system/linked-files.ts';
import { createStores, PAUSE } from './stores.ts';

const [RED, BLUE] = [Buffer.from('red'), Buffer.from('blue')];

test('equal screenshots are one file, which outlasts the run that had it first', async () => {
  const { screenshots } = createStores();
  const names = [
    ['a', '1.jpg'],
    ['a', '2.jpg'],
    ['b', '1.jpg'],
  ] as const;
  const counted = await Promise.all(names.map(([run, name]) => screenshots.save(run, name, RED)));
  expect(counted).toEqual([3, 0, 3]);
  expect(statSync(screenshots.fileOf('b', '1.jpg')).nlink).toBe(3);
  await screenshots.deleteOf('a');
  expect(readFileSync(screenshots.fileOf('b', '1.jpg'))).toEqual(RED);
  expect(statSync(screenshots.fileOf('b', '1.jpg')).nlink).toBe(1);

  await screenshots.deleteOf('b');
  expect(await screenshots.save('c', '1.jpg', RED)).toBe(3);
  expect(readFileSync(screenshots.fileOf('c', '1.jpg'))).toEqual(RED);
});

test('a name that is given another picture changes no other run, then or later', async () => {
  const { screenshots } = createStores();
  await screenshots.save('a', '1.jpg', RED);
  await screenshots.save('b', '1.jpg', RED);
  await screenshots.save('b', '1.jpg', BLUE);
  await screenshots.save('c', '1.jpg', RED);
  expect(['a', 'b', 'c'].map((run) => readFileSync(screenshots.fileOf(run, '1.jpg')))).toEqual([RED, BLUE, RED]);
});

test('pruning the oldest run leaves a younger one the picture that they share', async () => {
  const { screenshots, tasks, runs, queueRun } = createStores();
  const picture = Buffer.alloc(600_000, 1);
  const task = tasks.create(PAUSE, 'Created');
  const [old, young] = [queueRun(task.id), queueRun(task.id)];
  for (const id of [old, young]) {
    runs.addReports(id, 1, [], await screenshots.save(id, '1.jpg', picture));
    runs.end(id, 'passed', null);
  }
  await screenshots.prune();
  expect(() => statSync(screenshots.fileOf(old, '1.jpg'))).toThrow('ENOENT');
  expect(statSync(screenshots.fileOf(young, '1.jpg')).size).toBe(picture.length);
  expect(screenshots.bytes).toBe(picture.length);
});

test('a file that a crash left half written is replaced', async () => {
  const file = join(createStores().home, 'half');
  writeFileSync(file, 'bl');
  await new LinkedFiles().write(file, BLUE);
  expect(readFileSync(file)).toEqual(BLUE);
});

test('a content with too many names is stored anew', async () => {
  const { home } = createStores();
  const files = new LinkedFiles(2);
  const names = ['1', '2', '3'].map((name) => join(home, name));
  for (const name of names) await files.write(name, RED);
  expect(names.map((name) => statSync(name).nlink)).toEqual([2, 2, 1]);
});
