import { isUtf8 } from 'node:buffer';

function encodingOf(bytes: Buffer): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  if (bytes.length > 1 && bytes[0] && !bytes[1]) return 'utf-16le';
  if (bytes.length > 1 && !bytes[0] && bytes[1]) return 'utf-16be';
  return isUtf8(bytes) ? 'utf-8' : 'windows-1252';
}

/** The text of a file as editors and spreadsheets save it: UTF-8 or UTF-16, with a BOM or without, or Windows-1252. */
export function decodeText(bytes: Buffer): string {
  const decoder = new TextDecoder(encodingOf(bytes));
  // Unless it streams, Node 20 reads Windows-1252 as Latin-1 and loses € and curly quotes.
  return decoder.decode(bytes, { stream: true }) + decoder.decode();
}
