// The tasks of examples/, as they are written, in real apps.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join, resolve } from 'node:path';
import Sqlite from 'better-sqlite3';
import { afterAll, beforeAll, expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { expectPassed, storedAnywhere, useStage } from '../replay/stage.ts';
import { prepareOffice } from '../support/apps.ts';

const stage = useStage();
const server = spawn(process.execPath, ['examples/shop.mjs', '0']);
const started = once(server.stdout, 'data');
let shop: string;

const fromShop = async (path: string) => (await fetch(`${shop}/api/${path}`)).json();
const titles = async () => (await stage.desktop.windows()).map(({ title }) => title).join();

async function play(task: string, ...args: string[]) {
  const { stdout, stderr } = await stage.product.cli('play', task, '--json', '--no-evolve', ...args);
  expect(stdout, stderr).not.toBe('');
  const run = JSON.parse(stdout);
  expectPassed(run);
  return run;
}

beforeAll(async () => {
  const { desktop, product } = stage;
  shop = String((await started)[0]).trim();
  prepareOffice(desktop);
  desktop.write('approved.csv', 'Number,Customer,Amount\nINV-007,Yew,2000\n');
  desktop.write('stock.csv', "Count of May\n\nItem,Counted\nBolt,40\nO'Ring,7\nWasher,12\n");
  await desktop.run(
    'soffice',
    '--headless',
    '--convert-to',
    'ods',
    '--outdir',
    desktop.home,
    ...['approved.csv', 'stock.csv'].map((it) => join(desktop.home, it)),
  );
  expect(await product.cli('import', resolve('examples'), '--yes')).toMatchObject({ code: 0 });
});
afterAll(() => void server.kill());

test('the invoice job signs in, approves the large ones of every page once, and writes each to the sheet', async () => {
  const { desktop, product } = stage;
  const secret = product.spawnCli(['secret', 'set', 'shop']);
  secret.child.stdin.end('open sesame\n');
  expect(await secret.done).toMatchObject({ code: 0 });

  const run = await play('Approve large invoices', '--param', `shop=${shop}`);
  expect(run.outputs.approved).toEqual(['INV-101', 'INV-103', 'INV-105']);
  expect((await fromShop('invoices')).map(({ approvals }) => approvals)).toEqual([1, 0, 1, 0, 1]);
  const content = execFileSync('/usr/bin/python3', [
    '-c',
    'import sys, zipfile; print(zipfile.ZipFile(sys.argv[1]).read("content.xml").decode())',
    join(desktop.home, 'approved.ods'),
  ]);
  expect([...String(content).matchAll(/<text:p>(.*?)<\/text:p>/g)].map(([, cell]) => cell).slice(3)).toEqual([
    ...['INV-007', 'Yew', '2000', 'INV-101', 'Alder Ltd', '1250'],
    ...['INV-103', 'Cedar GmbH', '1000.01', 'INV-105', 'Elm Street', '12000'],
  ]);
  expect(storedAnywhere(stage, 'open sesame')).toEqual([]);
  expect(await titles()).toBe('');
});

test('each row of an uploaded workbook is entered, and proved by the server', async () => {
  const rows = [['Orders of May'], ['Customer', 'Quantity'], ['Birch & Co', 3], ['{{ now }} #1', '007']];
  await writeWorkbook(rows).toFile(join(stage.desktop.home, 'orders.xlsx'));
  const run = await play('Enter orders', '--param', `shop=${shop}`, '--param', 'list=@orders.xlsx');
  expect(await fromShop('orders')).toEqual([
    { customer: 'Birch & Co', quantity: '3' },
    { customer: '{{ now }} #1', quantity: '007' },
  ]);
  expect(run.proof).toBe('http');
});

test('a sheet is read under its title, and compared with a database', async () => {
  new Sqlite(join(stage.desktop.home, 'stock.db'))
    .exec("create table stock (item, count); insert into stock values ('Bolt', 41), ('O''Ring', 7)")
    .close();
  expect((await play('Check the stock')).outputs.differences).toEqual([
    { item: 'Bolt', counted: 40 },
    { item: 'Washer', counted: 12 },
  ]);
});

test('a note is saved, and comes back as a file', async () => {
  await play('Save a note', '--param', 'file=a [1].txt', '--artifacts', 'out');
  expect(stage.desktop.read('out/a [1].txt')).toMatch(
    new RegExp(`^Written on \\d\\d\\.\\d\\d\\.${new Date().getFullYear()}\n$`),
  );
  expect(await titles()).toBe('');
});
