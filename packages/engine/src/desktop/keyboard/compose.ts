// Dead keys and Compose sequences, by the tables that the system and the user have.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { charOf, isDead, keysymNamed, keysymOf, nameOf } from './keysyms.ts';

const LOCALES = '/usr/share/X11/locale';
const MULTI_KEY = 0xff20;
/** For pairs that no table lists: the combining mark, and the accent on its own. */
const ACCENTS: Record<string, string> = {
  dead_grave: '\u0300`',
  dead_acute: '\u0301´',
  dead_circumflex: '\u0302^',
  dead_tilde: '\u0303~',
  dead_macron: '\u0304¯',
  dead_breve: '\u0306˘',
  dead_abovedot: '\u0307˙',
  dead_diaeresis: '\u0308¨',
  dead_abovering: '\u030a°',
  dead_doubleacute: '\u030b˝',
  dead_caron: '\u030cˇ',
  dead_cedilla: '\u0327¸',
  dead_ogonek: '\u0328˛',
};

/** One character has several keysyms. */
const canonical = (keysym: number) => {
  const char = charOf(keysym);
  return char ? keysymOf(char) : keysym;
};

function linesOf(path: string): string[] {
  try {
    return readFileSync(path, 'utf8').split('\n');
  } catch {
    return [];
  }
}

/** The text of each sequence, and `''` for each beginning of one. */
function loadTable(env: NodeJS.ProcessEnv): Map<string, string> {
  const locale = (env.LC_ALL || env.LC_CTYPE || env.LANG || '').split('.')[0];
  const system = ['en_US', locale].map((name) => join(LOCALES, `${name}.UTF-8`, 'Compose'));
  const table = new Map<string, string>();
  for (const line of [...new Set(system), env.XCOMPOSEFILE ?? join(env.HOME ?? '/', '.XCompose')].flatMap(linesOf)) {
    const [, names, text] = line.match(/^\s*((?:<\w+>\s*)+):\s*"((?:[^"\\]|\\.)+)"/) ?? [];
    const keysyms = names?.match(/\w+/g)?.map((name) => canonical(keysymNamed(name) ?? 0));
    if (!keysyms || !text) continue;
    for (let length = 1; length < keysyms.length; length++) table.set(keysyms.slice(0, length).join(), '');
    table.set(
      keysyms.join(),
      text.replace(/\\(.)/g, (_, char) => (char === 'n' ? '\n' : char)),
    );
  }
  return table;
}

export class ComposeSequence {
  private table?: Map<string, string>;
  private sequence: number[] = [];

  constructor(private readonly env: NodeJS.ProcessEnv) {}

  /** The text that the keysym completes, `''` if a sequence has swallowed it, and `undefined` if it is no part of one. */
  feed(keysym: number): string | undefined {
    const begun = this.sequence;
    if (!begun.length && !isDead(keysym) && keysym !== MULTI_KEY) return undefined;
    this.table ??= loadTable(this.env);
    const sequence = [...begun, canonical(keysym)];
    const text = this.table.get(sequence.join());
    this.sequence = text === '' || !begun.length ? sequence : [];
    if (text !== undefined || !begun.length) return text ?? '';
    const char = charOf(keysym);
    if (!char) return ['BackSpace', 'Escape'].includes(nameOf(keysym)) ? '' : this.feed(keysym);
    const [mark, accent] = (begun.length === 1 && ACCENTS[nameOf(begun[0] ?? 0)]) || '';
    if (!mark) return '';
    const joined = `${char}${mark}`.normalize();
    return joined.length === 1 ? joined : `${accent}${char}`.trim();
  }

  reset(): void {
    this.sequence = [];
  }
}
