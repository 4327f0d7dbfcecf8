// An eye knows the controls of a gallery without asking Reprise.
import type { ChildProcess } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { Box } from '@reprise/schema';

export interface Control {
  /** It names the same control after a restart. */
  id: string;
  /** Where `id` is only a rank, the eye is asked for this in its place. */
  path?: string;
  kind: string;
  /** What it shows. Empty for an icon or a field. */
  words: string;
  /** The part of it that can be pressed, on the screen. There is none while it is out of sight or disabled. */
  box?: Box | null;
}

export interface Eye {
  list(): Promise<Control[]>;
  look(id: string): Promise<Control | null>;
  close(): void;
}

/** An eye that is a program. It answers the line `list`, or a control's id, with a line of JSON. */
export function eyeOverPipes(program: ChildProcess): Eye {
  const lines = createInterface({ input: program.stdout })[Symbol.asyncIterator]();
  async function ask(question: string) {
    program.stdin.write(`${question}\n`);
    const { done, value } = await lines.next();
    if (done) throw new Error('The eye has ended');
    return JSON.parse(value);
  }
  return { list: () => ask('list'), look: ask, close: () => program.kill() };
}
