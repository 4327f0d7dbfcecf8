import type { RunEvent } from '@reprise/schema';
import { isInside, pathOf } from '@reprise/schema/results';
import { clip, note, printable } from '../../terminal/output.ts';
import { stepDetails, stepRow } from '../../terminal/views.ts';

/** Prints a row for each step as it ends. On a terminal, the last line shows what is going on now. Elsewhere, long waits go to stderr. */
export function liveTable({ details = false } = {}): (event: RunEvent) => void {
  const { stdout } = process;
  const showNow = (text: string) => stdout.isTTY && stdout.write(`\r\x1b[K${clip(text, (stdout.columns || 80) - 1)}`);
  let lastStarted: Extract<RunEvent, { type: 'step.started' }> | undefined;
  return (event) => {
    if (event.type === 'step.log') {
      if (!event.message.startsWith('Waiting ')) return;
      if (stdout.isTTY) showNow(`      ${printable(event.message)}`);
      else note(`Step ${pathOf(event)}: ${event.message}`);
      return;
    }
    showNow('');
    if (event.type === 'run.queued') showNow('      waiting for the desktop');
    if (event.type === 'step.started') {
      // A step that holds others ends after them, so it is also printed as their heading.
      if (lastStarted && isInside(event, lastStarted)) console.log(stepRow({ ...lastStarted, status: 'running' }));
      lastStarted = event;
      showNow(stepRow({ ...event, status: 'running' }));
    }
    if (event.type !== 'step.finished') return;
    console.log([stepRow(event), ...(details || event.status === 'failed' ? stepDetails(event) : [])].join('\n'));
  };
}
