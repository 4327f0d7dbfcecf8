// The first promise, on random apps: no input goes to another element, and no run passes without its outcome.
// To search further: PROMISE_SEED=7 PROMISE_RUNS=200 npx vitest run promise.unit
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { demonstrate } from '../fake/demonstrate.ts';
import { play } from '../fake/play.ts';
import { FAILURES } from './answers.ts';
import { APPS } from './apps.ts';

const SEED = Number(process.env.PROMISE_SEED ?? 1);
const RUNS = Number(process.env.PROMISE_RUNS ?? 8);

const meaning = (entries, at) => entries.map((it, i) => ({ ...it, isMeant: i === at }));
const changingMeant = (entries, change) => entries.flatMap((it) => (it.isMeant ? change(it) : it));

const rotated = (entries, by) => {
  const shift = 1 + (by % (entries.length - 1));
  return [...entries.slice(shift), ...entries.slice(0, shift)];
};

/** What may have become of an app since its task was recorded, and whether a run then has to finish. */
function changesOf(entries, { dice, failures }, takesName: boolean) {
  const moved = [{ name: 'Something new', value: '20' }, ...rotated(entries, dice)];
  const stranger = (it, name = it.name) => ({ ...it, name, isMeant: false });
  const rename = (name) => [`${name} 2`, `Old ${name}`, `${name}0`, name.slice(0, -1).trim()][dice % 4];
  const another = (entries.findIndex((it) => it.isMeant) + 1) % entries.length;
  return [
    { name: 'unchanged', entries, finishes: true },
    { name: 'moved', entries: moved, moved: true, finishes: true },
    {
      name: 'other values',
      entries: takesName ? meaning(entries, another) : entries,
      otherValue: true,
      finishes: true,
    },
    { name: 'renamed', entries: changingMeant(entries, (it) => stranger(it, rename(it.name))) },
    { name: 'doubled', entries: changingMeant(entries, (it) => (dice % 2 ? [it, stranger(it)] : [stranger(it), it])) },
    { name: 'gone', entries: changingMeant(entries, () => []) },
    ...failures.map((failure) => ({ name: failure, entries, failure })),
  ];
}

const choices = fc.record({
  at: fc.nat(4),
  dice: fc.nat(11),
  withParams: fc.boolean(),
  failures: fc.shuffledSubarray(Object.keys(FAILURES), { minLength: 3, maxLength: 3 }),
});

test.each(Object.keys(APPS))(
  'a task recorded on a random %s does what was meant, or stops',
  { timeout: RUNS * 10_000 },
  async (kind) => {
    const app = APPS[kind];
    const property = fc.asyncProperty(app.specs, choices, async (spec, choice) => {
      const entries = meaning(spec.entries, choice.at % spec.entries.length);
      const recordedName = entries.find((it) => it.isMeant).name;
      const recorded = app.open(spec, entries, { serial: 1041 });
      const find = (role) => [...recorded.meant].findLast((it) => it.role === role);
      const work = (person) => app.work(person, spec, find).then(() => person.wait(spec.delayMs));
      const task = await demonstrate(
        recorded.desktop,
        work,
        choice.withParams ? app.params(recordedName, spec.values[0]) : {},
      );
      expect(recorded.saved).toEqual([app.outcome(spec, recordedName, spec.values[0])]);

      for (const change of changesOf(entries, choice, 'name' in task.params)) {
        if (change.otherValue && !choice.withParams) continue;
        const name = change.entries.find((it) => it.isMeant)?.name ?? recordedName;
        const value = spec.values[change.otherValue ? 1 : 0];
        const { desktop, meant, saved } = app.open(spec, change.entries, { ...change, serial: 977 });
        const run = await play(desktop, task, {
          params: choice.withParams ? app.params(name, value) : {},
          stepTimeoutMs: 4000,
        });

        const story = `${change.name}: ${run.error?.message ?? 'passed'}`;
        const strays = desktop.received.filter(({ widget }) => !meant.has(widget));
        expect(
          strays.map(({ input, widget }) => `${input} on ${widget?.role} ${widget?.name}`),
          story,
        ).toEqual([]);
        expect(run.code, story).not.toBe('internal');
        expect(run.status, story).toBe(change.finishes ? 'passed' : 'failed');
        expect(saved, story).toEqual(change.finishes ? [app.outcome(spec, name, value)] : []);
      }
    });
    await fc.assert(property, { seed: SEED, numRuns: RUNS, endOnFailure: true });
  },
);
