import { expect, onTestFinished, test, vi } from 'vitest';
import { liveTable } from '../src/commands/play/live-table.ts';

test('without a terminal, a long wait goes to stderr as plain text, and the rest of the log does not', () => {
  const stderr = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => stderr.mockRestore());
  const show = liveTable();
  for (const message of ['Starting mousepad', 'Waiting for "\x1b[2J"']) show({ type: 'step.log', order: 3, message });
  expect(stderr.mock.calls).toEqual([['Step 3: Waiting for "\ufffd[2J"']]);
});
