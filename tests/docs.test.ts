// The manual is followed to the letter: its links, its commands and its examples.
import { execFile, spawn } from 'node:child_process';
import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { bundled } from '@reprise/engine/bundled';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { expectPassed, useStage } from './replay/stage.ts';
import { blocks, readPage } from './support/manual.ts';
import { freePort, TOKEN } from './support/product.ts';
import { startReceiver } from './support/receiver.ts';
import { until } from './support/wait.ts';

const stage = useStage();
const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync('docs')
    .filter((it) => it.endsWith('.md'))
    .map((it) => join('docs', it)),
];
const anchors = (page: string) =>
  [...readPage(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

/** Runs a script of the manual against the test's daemon, with `reprise` on the PATH. */
async function shell(script: string, variables = {}) {
  const { product, desktop } = stage;
  const link = join(desktop.env.TMPDIR, 'reprise');
  if (!existsSync(link)) symlinkSync(bundled('reprise.js'), link);
  const env = {
    ...product.env,
    REPRISE_URL: product.url,
    PATH: `${desktop.env.TMPDIR}:${process.env.PATH}`,
    ...variables,
  };
  return (
    await promisify(execFile)('bash', ['-ec', script.replaceAll('http://127.0.0.1:7377', product.url)], {
      env,
      cwd: desktop.home,
    })
  ).stdout;
}

test('every link leads somewhere, and the README lists every page', () => {
  const broken = PAGES.flatMap((page) =>
    [...readPage(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)]
      .filter(([, file, anchor]) => {
        const path = file ? join(dirname(page), file) : page;
        return !existsSync(path) || (anchor && !anchors(path).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
  expect(PAGES.slice(1).filter((page) => !readPage('README.md').includes(`(${page})`))).toEqual([]);
});

test('every command, flag and npm script that the manual names exists', async () => {
  const text = PAGES.map(readPage).join('\n');
  const flags = new Map<string, string[]>();
  for (const [, command, rest] of text.matchAll(
    /(?:^|`|- )reprise ((?:mcp|service|secret|token) [a-z]+|[a-z]+)([^`#|\n]*)/gm,
  )) {
    flags.set(command, [...(flags.get(command) ?? []), ...(rest.match(/(?<= )--[a-z-]+/g) ?? [])]);
  }
  expect(flags.size).toBeGreaterThan(10);
  for (const [command, named] of flags) {
    const help = await shell(`reprise ${command} --help`);
    expect(help).toContain(`Usage: reprise ${command}`);
    expect(
      named.filter((flag) => !help.includes(flag)),
      command,
    ).toEqual([]);
  }
  const { scripts } = JSON.parse(readPage('package.json'));
  expect([...text.matchAll(/npm run ([\w:]+)/g)].map(([, name]) => name).filter((name) => !scripts[name])).toEqual([]);
});

test("the task format's example runs, also from each CI job", async () => {
  const { product, desktop } = stage;
  const task = await product.must(201, 'POST', '/tasks', blocks('docs/tasks.md', 'yaml')[0], {
    'content-type': 'application/yaml',
  });
  expectPassed(await product.play(task));
  expect(desktop.read('note.txt')).toBe('Hello\n');

  const [files, github, gitlab] = blocks('docs/ci.md', 'yaml').map((it) => parse(it));
  desktop.write('tasks/note.yaml', blocks('docs/tasks.md', 'yaml')[0]);
  await shell(`rm note.txt\n${files.jobs.tasks.steps[1].run}`, { DISPLAY: '', REPRISE_URL: '' });
  expect([desktop.read('note.txt'), desktop.read('junit.xml')]).toEqual([
    'Hello\n',
    expect.stringContaining('failures="0"'),
  ]);

  const { token } = await product.must(201, 'POST', '/tokens', { name: 'ci', run: [task.name] });
  const ids = { GITHUB_RUN_ID: '1', GITHUB_RUN_ATTEMPT: '1', CI_PIPELINE_ID: '2', REPRISE_TOKEN: token };
  for (const script of [github.jobs.play.steps[0].run, gitlab['desktop-task'].script.join('\n')]) {
    await desktop.closeApps();
    await shell(`rm -f *.txt junit.xml\n${script}`, ids);
    expect(desktop.read('nightly.txt')).toBe('Hello\n');
    expect(desktop.read('junit.xml')).toContain('failures="0"');
  }
});

test('the page on jobs shows the examples as they are', () => {
  const examples = readdirSync('examples').filter((it) => it.endsWith('.yaml'));
  expect(blocks('docs/jobs.md', 'yaml').sort()).toEqual(examples.map((it) => readPage(join('examples', it))).sort());
});

test("the webhook's receiver passes a failure on to a chat", async () => {
  const { product } = stage;
  const [chat, port] = [await startReceiver(), await freePort()];
  const { id, secret } = await product.must(201, 'POST', '/webhooks', { url: `http://127.0.0.1:${port}/` });
  const env = { ...process.env, WEBHOOK_SECRET: secret, CHAT_URL: chat.url, PORT: `${port}` };
  const relay = spawn(process.execPath, ['--input-type=module', '-e', blocks('docs/production.md', 'js')[0]], { env });
  onTestFinished(async () => {
    relay.kill();
    chat.close();
    await product.request('DELETE', `/webhooks/${id}`);
  });
  await until('the receiver', () => fetch(`http://127.0.0.1:${port}/`));
  await product.play(await product.create({ name: '<!channel>', steps: [{ action: 'script', run: 'exit 3' }] }));
  const { body } = await until('the message', () => chat.calls[0]);
  expect(JSON.parse(body).text).toBe('&lt;!channel> failed: The script ended with status 3.');
});

test("the API page's four calls record, analyze and replay", async () => {
  const { desktop, person } = stage;
  desktop.write('.local/share/reprise/token', TOKEN);
  const [helper, start, stop, analyze, run] = blocks('docs/api.md', 'sh')[0].split('\n').filter(Boolean);
  const call = async (line: string, id = '') =>
    JSON.parse(await shell(`${helper}\n${line.replace('/ID/', `/${id}/`)}`));
  await desktop.open('xfce4-terminal', ['--disable-server'], /^Terminal/);
  const { id } = await call(start);
  await person.type('echo day > monday.txt');
  await person.press('Return');
  await call(stop, id);
  await call(analyze, id);
  expectPassed(await call(run));
  expect(desktop.read('tuesday.txt')).toBe('day\n');
});
