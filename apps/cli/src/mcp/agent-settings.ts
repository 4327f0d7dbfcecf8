// Reprise's entry in the settings of Claude Code and of Codex. All else in those files stays as it is.
import { isDeepStrictEqual } from 'node:util';
import { parse, stringify } from 'smol-toml';

const NAME = 'reprise';

export interface ServerEntry {
  command: string;
  args: string[];
  env?: Record<string, string>;
  [setting: string]: unknown;
}

type Table = Record<string, unknown>;

function asTable(value: unknown, what: string): Table {
  if (value === undefined) return {};
  if (!value || typeof value !== 'object' || Array.isArray(value))
    throw new Error(`${what} is not a set of named values`);
  return value as Table;
}

/** The new entry on top of the earlier one, so that settings which the person added to it are kept. */
function merged(earlier: unknown, entry: ServerEntry): Table {
  const before = asTable(earlier, `its entry "${NAME}"`);
  return { ...before, ...entry, ...(entry.env && { env: { ...asTable(before.env, 'env'), ...entry.env } }) };
}

const lineEndOf = (text: string) => (text.includes('\r\n') ? '\r\n' : '\n');

/** Returns the file's new text. Without an entry, Reprise is removed from it. */
export function editClaudeSettings(text: string, entry?: ServerEntry): string {
  const settings = asTable(text.trim() ? JSON.parse(text) : {}, 'it');
  const { [NAME]: earlier, ...others } = asTable(settings.mcpServers, 'mcpServers');
  const wanted = entry && merged(earlier, { type: 'stdio', ...entry });
  if (isDeepStrictEqual(wanted, earlier)) return text;
  const edited = { ...settings, mcpServers: { ...others, [NAME]: wanted } };
  return `${JSON.stringify(edited, null, text.match(/^[ \t]+(?=")/m)?.[0] ?? 2)}\n`.replaceAll('\n', lineEndOf(text));
}

const OWN_HEADER = /^\s*\[\s*(["']?)mcp_servers\1\s*\.\s*(["']?)reprise\2\s*[.\]]/;

function splitCodexSettings(text: string) {
  const { mcp_servers: servers, ...rest } = structuredClone(parse(text, { integersAsBigInt: 'asNeeded' }));
  const { [NAME]: own, ...others } = asTable(servers, 'mcp_servers');
  return { own, others: [rest, others] };
}

/** Edits the text, so that comments and order survive, and then checks that nothing else has changed its meaning. */
export function editCodexSettings(text: string, entry?: ServerEntry, defaults: Table = {}): string {
  const before = splitCodexSettings(text);
  const wanted = entry && { ...defaults, ...merged(before.own, entry) };
  if (isDeepStrictEqual(wanted, before.own)) return text;
  const kept: string[] = [];
  let comments: string[] = [];
  let inside = false;
  for (const line of text.split(/\r?\n/)) {
    if (/^\s*\[/.test(line)) inside = OWN_HEADER.test(line);
    // Comments at the end of Reprise's table belong to whatever follows.
    if (!inside) kept.push(...comments.splice(0), line);
    else comments = /^\s*#/.test(line) || (comments.length && !line.trim()) ? [...comments, line] : [];
  }
  const rest = [...kept, ...comments].join('\n').trimEnd();
  const parts = [rest, wanted && stringify({ mcp_servers: { [NAME]: wanted } }).trim()].filter(Boolean);
  const edited = parts.length ? `${parts.join('\n\n')}\n`.replaceAll('\n', lineEndOf(text)) : '';
  try {
    const after = splitCodexSettings(edited);
    if (isDeepStrictEqual(after.others, before.others) && (after.own === undefined) === !entry) return edited;
  } catch {
    // The edit made the file invalid, which the error below reports too.
  }
  throw new Error('its MCP servers are not written as [mcp_servers.NAME] tables');
}
