const COLOURS = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33 } as const;
type Colour = keyof typeof COLOURS;

const STATUS_COLOURS: Record<string, Colour> = {
  passed: 'green',
  idle: 'green',
  failed: 'red',
  interrupted: 'red',
  down: 'red',
  cancelled: 'yellow',
  offline: 'dim',
  skipped: 'dim',
};

/** Replaces control characters, because a name or a text from a screen could hold a terminal's escape sequence. */
export const printable = (text: string): string => text.replace(/[\t\n]/g, ' ').replace(/\p{Cc}/gu, '\ufffd');

/** Quotes a text so that a shell takes it as one word. */
export const shellQuoted = (text: string): string =>
  /^[\w./:=@-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

export const paint = (colour: Colour | undefined, text: string, stream: NodeJS.WriteStream = process.stdout): string =>
  colour && stream.isTTY && !process.env.NO_COLOR ? `\x1b[${COLOURS[colour]}m${text}\x1b[0m` : text;

export const paintStatus = (status: string, text = status): string => paint(STATUS_COLOURS[status], text);

export function duration(ms: number | null): string {
  if (ms === null) return '';
  return ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
}

export function localTime(iso: string): string {
  const time = new Date(iso);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace('T', ' ');
}

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

const WIDE =
  /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff00-\uff60\u{1f300}-\u{1faff}\u{20000}-\u{3fffd}]/gu;

/** The width in terminal columns: combining marks take none, and Chinese characters or emoji take two. */
const widthOf = (text: string): number =>
  [...text.replace(/[\u0300-\u036f\ufe0f\u200d]/g, '').replace(WIDE, '  ')].length;

export function clip(text: string, width: number): string {
  const chars = [...text].slice(0, width);
  while (widthOf(chars.join('')) > width) chars.pop();
  return chars.join('');
}

export function printTable(header: string[], rows: (string | number)[][]): void {
  const cells = [header, ...rows.map((row) => row.map((cell) => printable(String(cell))))];
  const widths = header.map((_, i) => cells.reduce((most, row) => Math.max(most, widthOf(row[i] ?? '')), 0));
  const lines = cells.map((row, r) =>
    row
      .map((cell, i) => {
        const padded = i === row.length - 1 ? cell : cell + ' '.repeat((widths[i] ?? 0) - widthOf(cell));
        if (r === 0) return paint('dim', padded);
        return header[i] === 'STATUS' ? paintStatus(cell, padded) : padded;
      })
      .join('  ')
      .trimEnd(),
  );
  console.log(lines.join('\n'));
}

export interface JsonOption {
  json?: boolean;
}

export const printJson = (value: unknown): void => console.log(JSON.stringify(value, null, 2));

/** Prints a remark for the person on stderr, so that it stays out of the output that scripts read. */
export const note = (text: string): void =>
  console.error(`${process.stderr.isTTY ? '\r\x1b[K' : ''}${printable(text)}`);

export const warn = (text: string): void =>
  console.error(paint('yellow', `warning: ${printable(text)}`, process.stderr));
