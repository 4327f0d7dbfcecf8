import type { LocatorName } from '@reprise/schema';
import type { Progress } from '../progress.ts';
import type { Found, Locator, Miss, Search } from './locator.ts';

export type Located = Found & { locator: LocatorName };

/** Why no locator found it. `note` is the reason for a person, and `notes` has what each locator saw, for the log. */
export type Missed = Miss & { notes: string[] };

/** Asks the locators in order. Once one has seen that the target is not to be had, no weaker one is asked. */
export async function locate(progress: Progress, locators: Locator[], search: Search): Promise<Located | Missed> {
  const misses: Miss[] = [];
  const notes: string[] = [];
  let verdict: Miss | undefined;
  for (const locator of locators) {
    // The DOM and the accessibility tree are equals, and name some things differently.
    if (verdict && !(verdict.kind === 'absent' && locator.readsStructure)) break;
    const result = await locator.locate(progress, {
      ...search,
      twinBoxes: misses.find((it) => it.twinBoxes)?.twinBoxes,
    });
    if (result.kind === 'found') return { ...result, locator: locator.name };
    misses.push(result);
    notes.push(`${locator.name}: ${result.note}`);
    if (result.kind !== 'blind') verdict = result;
  }
  const candidates = verdict?.candidates?.length ? verdict.candidates : misses.flatMap((miss) => miss.candidates ?? []);
  const explaining = new Set(misses.filter(({ explains }) => explains).map(({ note }) => note));
  const note = verdict?.note ?? ([...explaining].join(', and ') || (misses.at(-1)?.note ?? 'no locator is allowed'));
  return { kind: verdict?.kind ?? 'blind', note, notes, candidates, dismissAt: verdict?.dismissAt };
}
