import { RunOptions } from '@reprise/schema';
import { atspiLocator } from '../../src/locate/atspi/locator.ts';
import { replay } from '../../src/replay/replay.ts';
import type { FakeDesktop } from './desktop.ts';

/** The fake screen shows patches of colour, in which there is nothing to read. */
const blankVision = {
  layout: async () => ({ lines: [], marks: [], outlines: [] }),
  read: async () => [],
  canRead: () => true,
  match: async () => [],
  readText: async () => ({ lines: [], complete: true }),
};

/** Replays steps, or a whole task, on a fake desktop. The result also holds the events and the time that passed. */
export async function play(
  desktop: FakeDesktop,
  given,
  {
    params = {},
    locators = [atspiLocator()],
    signal = new AbortController().signal,
    called = undefined,
    secrets = undefined,
    ...options
  } = {},
) {
  const task = Array.isArray(given) ? { name: 'Test', steps: given } : given;
  const defaults = Object.entries(task.params ?? {}).map(([name, param]) => [name, param.default]);
  const job = {
    runId: 'run',
    task,
    params: { ...Object.fromEntries(defaults), ...params },
    options: RunOptions.parse(options),
    images: {},
    called,
    secrets,
  };
  const events = [];
  const began = desktop.clock.now();
  const hooks = { signal, emit: (event) => events.push(event) };
  const result = await desktop.clock.drive(replay(desktop, { locators, vision: blankVision }, job, hooks));
  const steps = events.filter(({ type }) => type === 'step.finished');
  return { ...result, events, steps, code: result.error?.code, elapsedMs: desktop.clock.now() - began };
}

export const click = (name: string, more = {}, target = {}) => ({
  action: 'click',
  target: { role: 'push button', name, ...target },
  ...more,
});

/** The inputs that reached the apps, such as `click Save`. */
export const inputsOn = ({ received }: FakeDesktop) =>
  received.map(({ input, widget }) => `${input} ${widget?.name ?? ''}`.trim());

/** The warnings of a run's steps. */
export const warningsIn = ({ steps }) => steps.flatMap(({ warnings = [] }) => warnings);
