import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openSqlite } from '../src/system/sqlite.ts';
import { createStores } from './stores.ts';

test('an add-on that does not load is named with its remedy, and another fault is left as it is', () => {
  const { home } = createStores();
  const nativeBinding = join(home, 'other.node');
  writeFileSync(nativeBinding, 'built for another Node');
  expect(() => openSqlite(':memory:', { nativeBinding })).toThrow(/not built for Node .*--allow-scripts/);
  expect(() => openSqlite(join(home, 'none.db'), { fileMustExist: true })).toThrow(/^unable to open/);
});
