import { mkdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openDatabase } from '../src/db/database.ts';
import { backUp, restore } from '../src/features/backup/backup.ts';
import { createStores } from './stores.ts';

test('screenshots that share a file are all restored, and share one again', { timeout: 20_000 }, async () => {
  const { home, screenshots } = createStores();
  openDatabase(join(home, 'reprise.db')).$client.close();
  const shots = Array.from({ length: 300 }, (_, i) => ({
    run: `run-${Math.floor(i / 5)}`,
    name: `${i % 5}.jpg`,
    jpeg: Buffer.alloc(20_000, i % 3),
  }));
  for (const { run, name, jpeg } of shots) await screenshots.save(run, name, jpeg);
  const [file, heir] = [join(home, 'all.tar'), join(home, 'heir')];
  mkdirSync(heir);
  await backUp(home, file);
  await restore(heir, file);
  const restored = shots.map(({ run, name }) => join(heir, 'screenshots', run, name));
  expect(restored.filter((it, i) => !readFileSync(it).equals(shots[i].jpeg))).toEqual([]);
  expect(new Set(restored.map((it) => statSync(it).ino)).size).toBe(3);
});
