// WM_NAME in the encodings that old apps use.
const ESCAPE = '\x1b';
const RIGHT_HALVES: Record<string, string> = {
  '-A': 'iso-8859-1',
  '-B': 'iso-8859-2',
  '-C': 'iso-8859-3',
  '-D': 'iso-8859-4',
  '-F': 'iso-8859-7',
  '-G': 'iso-8859-6',
  '-H': 'iso-8859-8',
  '-L': 'iso-8859-5',
  '-M': 'iso-8859-9',
  '-T': 'windows-874',
  '-Y': 'iso-8859-13',
  '-_': 'iso-8859-14',
  '-b': 'iso-8859-15',
  '$)A': 'gbk',
  '$)B': 'euc-jp',
  '$)C': 'euc-kr',
};

/** COMPOUND_TEXT: Latin-1, with escape sequences that switch to other character sets. */
export function decodeCompoundText(data: Buffer): string {
  const [first = '', ...segments] = data.toString('latin1').split(ESCAPE);
  let right = 'iso-8859-1';
  let leftAsWide: string | undefined;
  const decoded = segments.map((segment) => {
    const sequence = segment.match(/^[ -/]*[0-~]/)?.[0] ?? '';
    const bytes = Buffer.from(segment.slice(sequence.length), 'latin1');
    if (sequence === '%G') return bytes.toString();
    if (sequence.startsWith('$(')) leftAsWide = RIGHT_HALVES[sequence.replace('(', ')')];
    else if (sequence.startsWith('(')) leftAsWide = undefined;
    else right = RIGHT_HALVES[sequence] ?? right;
    return leftAsWide
      ? new TextDecoder(leftAsWide).decode(bytes.map((byte) => (byte > 0x20 ? byte | 0x80 : byte)))
      : new TextDecoder(right).decode(bytes);
  });
  return first + decoded.join('');
}
