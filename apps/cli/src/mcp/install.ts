// `reprise mcp install` and `uninstall`.
import {
  constants,
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { bundled } from '@reprise/engine/bundled';
import { messageOf } from '@reprise/engine/failure';
import { decodeText } from '@reprise/engine/text/decode';
import { editClaudeSettings, editCodexSettings, type ServerEntry } from './agent-settings.ts';

export interface InstallOptions {
  virtual?: boolean;
  unattended?: boolean;
}

interface AgentClient {
  name: string;
  command: string;
  folder: string;
  settings: string;
  skill: string;
  edit(text: string, entry?: ServerEntry): string;
}

const SKILL = 'skills/reprise/SKILL.md';
/** These replace Codex's own defaults, which are too tight: 10 s to start, 60 s for a call, and almost no variables. */
const CODEX_DEFAULTS = {
  startup_timeout_sec: 60,
  tool_timeout_sec: 600,
  env_vars: [
    'DISPLAY',
    'XAUTHORITY',
    'DBUS_SESSION_BUS_ADDRESS',
    'XDG_DATA_HOME',
    'XDG_CONFIG_HOME',
    'REPRISE_URL',
    'REPRISE_TOKEN',
  ],
};

function knownClients({ unattended }: InstallOptions): AgentClient[] {
  const { CLAUDE_CONFIG_DIR, CODEX_HOME } = process.env;
  const claude = CLAUDE_CONFIG_DIR || join(homedir(), '.claude');
  const codex = CODEX_HOME || join(homedir(), '.codex');
  const approval = unattended ? { default_tools_approval_mode: 'approve' } : {};
  return [
    {
      name: 'Claude Code',
      command: 'claude',
      folder: claude,
      settings: join(CLAUDE_CONFIG_DIR || homedir(), '.claude.json'),
      skill: join(claude, SKILL),
      edit: editClaudeSettings,
    },
    {
      name: 'Codex',
      command: 'codex',
      folder: codex,
      settings: join(codex, 'config.toml'),
      skill: join(homedir(), '.agents', SKILL),
      edit: (text, entry) => editCodexSettings(text, entry && { ...entry, ...approval }, CODEX_DEFAULTS),
    },
  ];
}

const isInstalled = ({ command, folder, settings }: AgentClient) =>
  [folder, settings, ...(process.env.PATH ?? '').split(delimiter).map((dir) => join(dir, command))].some((path) =>
    existsSync(path),
  );

const textOf = (file: string) => (existsSync(file) ? decodeText(readFileSync(file)) : '');

function backUp(file: string): string {
  const copy = `${file}.${new Date().toISOString().replace(/\D/g, '')}.bak`;
  copyFileSync(file, copy, constants.COPYFILE_EXCL);
  return copy;
}

/** Backs the file up and replaces it atomically, following a symbolic link. Returns the lines that say what changed. */
function replaceFile(path: string, text: string): string[] {
  if (textOf(path) === text) return [];
  const existed = existsSync(path);
  const file = existed ? realpathSync(path) : path;
  const note = existed ? `changed ${path} (backup: ${backUp(path)})` : `wrote ${path}`;
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(`${file}.new`, text, { mode: existed ? statSync(file).mode : 0o600, flush: true });
  renameSync(`${file}.new`, file);
  return [note];
}

/** A skill that the person has edited is kept as a backup. */
function removeSkill(file: string, shipped: string): string[] {
  if (!existsSync(file)) return [];
  const backup = textOf(file) === shipped ? '' : ` (backup: ${backUp(file)})`;
  rmSync(file);
  if (!readdirSync(dirname(file)).length) rmdirSync(dirname(file));
  return [`removed ${file}${backup}`];
}

function editClients(options: InstallOptions, entry?: ServerEntry): void {
  const found = knownClients(options).filter(isInstalled);
  if (!found.length && entry) {
    const line = [entry.command, ...entry.args].join(' ');
    throw new Error(`Neither Claude Code nor Codex was found. Give any other MCP client this command: ${line}`);
  }
  // Every file is read before any is written, so that one that cannot be edited leaves all of them unchanged.
  const edits = found.map((client) => {
    try {
      return { client, text: client.edit(textOf(client.settings), entry) };
    } catch (error) {
      throw new Error(
        `${client.settings} cannot be edited, so nothing was changed: ${messageOf(error).split('\n')[0]}`,
      );
    }
  });
  const skill = readFileSync(bundled(`../plugin/${SKILL}`), 'utf8');
  for (const { client, text } of edits) {
    const notes = [
      ...replaceFile(client.settings, text),
      ...(entry ? replaceFile(client.skill, skill) : removeSkill(client.skill, skill)),
    ];
    console.log(
      notes.length
        ? `${client.name}:\n${notes.map((it) => `  ${it}`).join('\n')}`
        : `${client.name}: nothing to change`,
    );
  }
  console.log(
    found.length ? 'A client reads its settings when it starts.' : 'Neither Claude Code nor Codex was found.',
  );
}

export function install(options: InstallOptions): void {
  const { REPRISE_HOME } = process.env;
  editClients(options, {
    // Clients start servers without the login shell's PATH, so the paths are given in full.
    command: process.execPath,
    args: [bundled('reprise.js'), 'mcp', ...(options.virtual ? ['--virtual'] : [])],
    ...(REPRISE_HOME && { env: { REPRISE_HOME: resolve(REPRISE_HOME) } }),
  });
}

export const uninstall = (): void => editClients({});
