import { messageOf } from '@reprise/engine/failure';
import { paint, printable } from '../../terminal/output.ts';

const VERDICT_COLOURS = { ok: 'green', note: 'yellow', failed: 'red' } as const;

export function printFinding(
  verdict: keyof typeof VERDICT_COLOURS,
  part: string,
  finding: string,
  remedy?: string,
): void {
  console.log(`${paint(VERDICT_COLOURS[verdict], verdict.padEnd(6))}  ${part.padEnd(13)}  ${printable(finding)}`);
  if (remedy) console.log(`${' '.repeat(23)}${printable(remedy)}`);
  if (verdict === 'failed') process.exitCode = 1;
}

/** Prints what `probe` returns or, if it throws, its error and the remedy. Resolves with whether it passed. */
export async function check(part: string, remedy: string, probe: () => string | Promise<string>): Promise<boolean> {
  try {
    printFinding('ok', part, await probe());
    return true;
  } catch (error) {
    printFinding('failed', part, messageOf(error), remedy);
    return false;
  }
}

export const OWN_DESKTOP_HINT =
  '`reprise serve --nested` works on a desktop in a window, and `reprise serve --virtual` on an unseen one';
