import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { writtenFiles } from '../../src/record/written-files.ts';
import { temporaryFolder } from '../fake/folder.ts';

/** The files that count, of those at `paths` under a root that holds the home. `typed` are the bursts of typing. */
async function countedOf(paths: string[], typed: (root: string) => string[], recordedLaterMs = -1000) {
  const root = temporaryFolder();
  for (const path of paths.map((it) => join(root, it))) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, '');
  }
  const at = new Date(statSync(join(root, paths[0])).ctimeMs + recordedLaterMs).toISOString();
  const frames = typed(root).map((text) => ({ at, event: { type: 'text', text } }));
  return (await writtenFiles(frames, { HOME: join(root, 'home'), REPRISE_HOME: join(root, 'home/own') })).map(
    ({ file }) => file.replace(root, ''),
  );
}

test('a file counts if the demonstration named it, even in two bursts and without its ending', async () => {
  const paths = ['home/work/report.odt', 'home/reporter.odt', 'home/other.txt', 'home/.cache/report.odt'];
  expect(await countedOf(paths, () => ['rep', 'ort'])).toEqual(['~/work/report.odt']);
});

test("a document's backup counts only if it was named itself", async () => {
  const paths = ['home/refs.bib', 'home/refs.bib.bak', 'home/refs.bib~'];
  expect(await countedOf(paths, () => ['refs.bib'])).toEqual(['~/refs.bib']);
  expect(await countedOf(paths, () => ['refs.bib.bak'])).toContain('~/refs.bib.bak');
});

test("Reprise's own files do not count", async () => {
  expect(await countedOf(['home/own/report.db', 'home/report.odt'], () => ['report'])).toEqual(['~/report.odt']);
});

test('a file from before the demonstration does not count', async () => {
  expect(await countedOf(['home/report.odt'], () => ['report.odt'], 1000)).toEqual([]);
});

test('a file outside the home counts if its path was typed', async () => {
  const paths = ['away/report.odt', 'elsewhere/report.odt'];
  expect(await countedOf(paths, (root) => [join(root, 'away/report.odt')])).toContain('/away/report.odt');
  expect(await countedOf(paths, () => ['report.odt'])).toEqual([]);
});

test("a file that only the app's arguments name does not count beside another", async () => {
  const HOME = temporaryFolder();
  for (const name of ['heartbeat.log', 'paid.txt']) writeFileSync(join(HOME, name), 'x');
  const window = { class: 'App', title: 'Payments', command: ['pay', join(HOME, 'heartbeat.log')] };
  const frames = [{ at: new Date(Date.now() - 1000).toISOString(), event: { type: 'key', keys: 'Return' }, window }];
  expect(await writtenFiles(frames, { HOME })).toEqual([]);
});

test('a file that is named like the terminal that records does not count', async () => {
  const HOME = temporaryFolder();
  for (const name of ['term.log', 'guests.txt']) writeFileSync(join(HOME, name), 'x');
  const at = new Date(Date.now() - 1000).toISOString();
  const frames = [{ title: 'term', controller: true }, { title: 'guests.txt' }].map((window) => ({
    at,
    event: { type: 'key', keys: 'Return' },
    window: { class: 'App', command: [], ...window },
  }));
  expect((await writtenFiles(frames, { HOME })).map(({ file }) => file)).toEqual(['~/guests.txt']);
});
