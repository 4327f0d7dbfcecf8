// Records the use of each control of a gallery, and replays it under each drift.
import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { intersect } from '@reprise/engine/geometry';
import type { Box, Point, Task } from '@reprise/schema';
import { startTestDesktop } from '../support/desktop.ts';
import { createPerson } from '../support/person.ts';
import { startProduct } from '../support/product.ts';
import { DRIFTS, type Drift } from './drifts.ts';
import type { Control } from './eyes/eye.ts';
import type { Gallery } from './galleries/gallery.ts';
import { watchPresses } from './presses.ts';
import { middleOf, Visit } from './visit.ts';

export interface SweepOptions {
  seed: number;
  /** Of each gallery's controls, at most this many are tried. */
  most?: number;
  /** Only controls whose kind and words fit this are tried. */
  only?: RegExp;
  drifts?: readonly Drift[];
  /** A folder for the screenshot, task and run of each miss. */
  shots?: string;
}

export interface Result {
  control: Control;
  /** The id under which the eye listed it. */
  listedAs: string;
  step?: string;
  /** The step has the control's words, or some words where the control shows none. */
  readsWell?: boolean;
  /** `wrong` is a press on anything else, or a pass with no press where one was needed. */
  verdict: 'found' | 'stopped' | 'wrong';
  misses: string[];
}

const STEP_TIMEOUT_MS = 6000;
/** Toolkits and eyes round a box in different ways. */
const SLACK = 2;

const isIn = (box: Box | null | undefined, { x, y }: Point) =>
  box && x >= box.x - SLACK && y >= box.y - SLACK && x <= box.x + box.width + SLACK && y <= box.y + box.height + SLACK;

/** A number from 0 to 1 that depends on nothing but its arguments. */
const chance = (...keys: unknown[]) => createHash('sha1').update(keys.join()).digest().readUInt32BE() / 2 ** 32;

const letters = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
const readsWell = (step: string, { words }: Control) =>
  words && !step.includes('cell in the row')
    ? letters(step).includes(letters(words).slice(0, 20))
    : !/^Click the (text|area|blank place|icon)$/.test(step);

function choose(controls: Control[], { name, avoid }: Gallery, { seed, most, only }: SweepOptions) {
  const usable = controls.filter(
    (it) => it.box && !avoid?.test(it.words) && (!only || only.test(`${it.kind} ${it.words}`)),
  );
  const sample = usable.toSorted((a, b) => chance(seed, name, a.id) - chance(seed, name, b.id)).slice(0, most);
  // A tab hides the controls of another, so tabs come last.
  const isTab = ({ kind }: Control) => Number(/\btab$/.test(kind));
  return usable.filter((it) => sample.includes(it)).sort((a, b) => isTab(a) - isTab(b));
}

export async function startSweep(options: SweepOptions) {
  const desktop = await startTestDesktop({ width: 2400, height: 1400 });
  const product = await startProduct(desktop);
  const presses = watchPresses(desktop);
  const calm = createPerson(desktop, { pauseMs: 250 });
  const hurried = createPerson(desktop, { pauseMs: 100, restMs: 0 });

  async function keep(name: string, facts: object) {
    if (!options.shots) return;
    mkdirSync(options.shots, { recursive: true });
    const path = join(options.shots, name.replace(/[^\w.]+/g, '-'));
    writeFileSync(`${path}.json`, JSON.stringify(facts, null, 1));
    await desktop.run('sh', '-c', 'xwd -root -silent | gzip -1 > "$0"', `${path}.xwd.gz`);
  }

  /** One use in three is off centre, and one in four is hurried. */
  function record(gallery: Gallery, { id, box, kind }: Control) {
    const luck = (what: string) => chance(options.seed, gallery.name, id, what);
    const along = (what: string) => (luck('off centre') < 1 / 3 ? 0.25 + luck(what) / 2 : 0.5);
    // A tick box may be far wider than its words, which is where a person aims.
    const reach = /check|radio/i.test(kind) ? Math.min(box.width, 4 * box.height) : box.width;
    const point = { x: Math.floor(box.x + reach * along('x')), y: Math.floor(box.y + box.height * along('y')) };
    const person = luck('hurry') < 1 / 4 ? hurried : calm;
    return product.learn(async () => {
      await person.click(point);
      if (/^(text|T?entry)$/i.test(kind)) await person.type('a');
    });
  }

  async function replay(visit: Visit, task: Task, result: Result, label: string) {
    // A path leads nowhere once a larger scale has given a dialog another row of tabs.
    const look = async () => (await visit.eye.look(result.control.id)) ?? visit.eye.look(result.listedAs);
    const before = await look();
    presses.reset();
    const run = await product.play(task, { stepTimeoutMs: STEP_TIMEOUT_MS });
    const press = await presses.last();
    const isRight = press && (isIn(before?.box, press) || isIn((await look())?.box, press));
    const alreadySet = run.steps.find(({ log }) => log.some((line) => / already$/.test(line)));
    const leftAlone = alreadySet?.box && before?.box && intersect(alreadySet.box, before.box);
    // A value is set by keys, so there the place that the step found has to do.
    const found = run.steps[task.steps.findIndex(({ action }) => action === 'adjust')]?.box;
    // A page's slider is found as its thumb, which lies somewhere along the control.
    const isRightPlace =
      found && before?.box && (isIn(found, middleOf(before)) || isIn(before.box, middleOf({ ...before, box: found })));
    const isRightUnpressed = leftAlone || isRightPlace;
    const isWrong = press ? !isRight : run.status === 'passed' && !isRightUnpressed;
    if (isWrong || run.status !== 'passed') {
      if (result.verdict !== 'wrong') result.verdict = isWrong ? 'wrong' : 'stopped';
      const why = isWrong
        ? `pressed at ${JSON.stringify(press)}, not in ${JSON.stringify(before?.box)}`
        : run.error.message;
      result.misses.push(`${label.split(' ').at(-1)}: ${why}`);
      await keep(label, { before, task, run });
    }
    // The controls that follow are to find the gallery as the recording left it.
    if (!press && run.status !== 'passed' && before?.box) await visit.press(before);
  }

  async function visiting(gallery: Gallery, drift: Drift | undefined, work: (visit: Visit) => Promise<void>) {
    const visit = new Visit(desktop, gallery, drift);
    try {
      await visit.open();
      await work(visit);
    } finally {
      await visit.close();
    }
  }

  return {
    async sweep(gallery: Gallery): Promise<Result[]> {
      const uses: { result: Result; task?: Task }[] = [];
      await visiting(gallery, undefined, async (visit) => {
        for (const { id, path } of choose(visit.controls, gallery, options)) {
          const control = await visit.eye.look(path ?? id);
          if (!control?.box) continue;
          const result: Result = { control, listedAs: id, verdict: 'found', misses: [] };
          const task = await record(gallery, { ...control, id }).catch(
            (error) => void result.misses.push(error.message),
          );
          result.step = task?.steps.find(({ action }) => action === 'click' || action === 'adjust')?.description;
          if (result.step) result.readsWell = readsWell(result.step, control);
          else Object.assign(result, { verdict: 'stopped', misses: [...result.misses, 'the click was not kept'] });
          uses.push({ result, task: result.step ? task : undefined });
          await visit.tidy();
        }
      });
      for (const drift of options.drifts ?? DRIFTS) {
        await visiting(gallery, drift, async (visit) => {
          for (const [i, { result, task }] of uses.entries()) {
            const control = task ? undefined : await visit.eye.look(result.control.id);
            if (task) await replay(visit, task, result, `${gallery.toolkit} ${gallery.name} ${i} ${drift}`);
            else if (control?.box) await visit.press(control);
            await visit.tidy();
          }
        });
      }
      return uses.map(({ result }) => result);
    },

    async stop() {
      presses.close();
      await product.stop();
      await desktop.stop();
    },
  };
}
