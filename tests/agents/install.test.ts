import { execFile } from 'node:child_process';
import {
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { bundled } from '@reprise/engine/bundled';
import { parse } from 'smol-toml';
import { afterEach, beforeEach, expect, test } from 'vitest';

const CODEX = '.codex/config.toml';
const OTHERS = '# Mine\nmodel = "big"\n\n[mcp_servers.docs] # keep\ncommand = "docs"\n';

let home: string;
beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), 'reprise-install-'));
});
afterEach(() => rmSync(home, { recursive: true }));

const mcp = (...args: string[]) =>
  promisify(execFile)(process.execPath, [bundled('reprise.js'), 'mcp', ...args], { env: { HOME: home, PATH: home } });
const read = (name: string) => readFileSync(join(home, name), 'utf8');
const backups = (dir: string) =>
  readdirSync(join(home, dir))
    .filter((it) => it.endsWith('.bak'))
    .map((it) => read(join(dir, it)));

function write(name: string, text: string) {
  mkdirSync(dirname(join(home, name)), { recursive: true });
  writeFileSync(join(home, name), text);
}

test('it registers with both clients, once, and takes itself out again', async () => {
  const claude = { theme: 'dark', mcpServers: { docs: { command: 'docs' } } };
  write('dotfiles/claude.json', `\ufeff${JSON.stringify(claude)}`);
  symlinkSync('dotfiles/claude.json', join(home, '.claude.json'));
  write(CODEX, OTHERS);
  await mcp('install');
  const command = { command: process.execPath, args: [bundled('reprise.js'), 'mcp'] };
  expect(JSON.parse(read('.claude.json'))).toEqual({
    ...claude,
    mcpServers: { ...claude.mcpServers, reprise: { type: 'stdio', ...command } },
  });
  expect(lstatSync(join(home, '.claude.json')).isSymbolicLink()).toBe(true);
  expect(read(CODEX).startsWith(OTHERS)).toBe(true);
  expect(parse(read(CODEX)).mcp_servers.reprise).toMatchObject({
    ...command,
    tool_timeout_sec: 600,
    startup_timeout_sec: 60,
  });
  expect(read(CODEX)).not.toMatch(/approval/);
  for (const folder of ['.claude', '.agents'])
    expect(read(`${folder}/skills/reprise/SKILL.md`)).toMatch(/^---\nname: reprise/);

  expect((await mcp('install')).stdout).toMatch(/Claude Code: nothing to change\nCodex: nothing to change/);
  expect(backups('.codex')).toEqual([OTHERS]);
  expect(backups('.')).toHaveLength(1);
  await mcp('uninstall');
  expect(JSON.parse(read('.claude.json'))).toEqual(claude);
  expect(read(CODEX)).toBe(OTHERS);
  expect(existsSync(join(home, '.claude/skills/reprise'))).toBe(false);
  expect((await mcp('uninstall')).stdout).toMatch(/Codex: nothing to change/);
});

test("a second install keeps the person's own additions, comments and line ends", async () => {
  const own =
    '[mcp_servers."reprise"]\ncommand = "old"\ntool_timeout_sec = 5\n[mcp_servers.reprise.env]\nREPRISE_MARKER = "off"\n\n';
  write(CODEX, `${own}# About docs\n[mcp_servers.docs]\ncommand = "docs"\n`.replaceAll('\n', '\r\n'));
  await mcp('install', '--unattended', '--virtual');
  expect(parse(read(CODEX)).mcp_servers.reprise).toMatchObject({
    args: [bundled('reprise.js'), 'mcp', '--virtual'],
    tool_timeout_sec: 5,
    env: { REPRISE_MARKER: 'off' },
    default_tools_approval_mode: 'approve',
  });
  expect(read(CODEX)).toMatch(/^# About docs\r\n\[mcp_servers.docs\]\r\n/);
  expect(existsSync(join(home, '.claude.json'))).toBe(false);
});

test('settings that it cannot edit safely are left alone', async () => {
  await expect(mcp('install')).rejects.toThrow(/Neither Claude Code nor Codex/);
  write('.claude.json', '{}');
  for (const text of ['model = ', 'mcp_servers = { docs = { command = "docs" } }\n']) {
    write(CODEX, text);
    await expect(mcp('install')).rejects.toThrow(/config.toml cannot be edited, so nothing was changed/);
    expect([read(CODEX), read('.claude.json')]).toEqual([text, '{}']);
  }
});

test("the marketplace's plugin holds the server and the skill", () => {
  const json = (path: string) => JSON.parse(readFileSync(bundled(`../${path}`), 'utf8'));
  const [{ name, source }] = json('.claude-plugin/marketplace.json').plugins;
  expect(json(`${source}/.claude-plugin/plugin.json`)).toMatchObject({
    name,
    mcpServers: { reprise: { args: ['mcp'] } },
  });
  expect(existsSync(bundled(`../${source}/skills/reprise/SKILL.md`))).toBe(true);
});
