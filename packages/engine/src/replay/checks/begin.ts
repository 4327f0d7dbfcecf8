// Whether a whole check holds, with its `absent`, `all` and `any`.
import { type Check, fill, mapCheckTemplates } from '@reprise/schema';
import { observe } from '../../observation.ts';
import { strongest } from '../proof.ts';
import { resolveWindow } from '../ready-window.ts';
import type { RunContext } from '../run-context.ts';
import type { CheckResult, Look } from './check.ts';
import { subjectOf } from './table.ts';

const OPPOSITE = { yes: 'no', no: 'yes', unknown: 'unknown' } as const;

/** `deciding` is for `when` and `where`, to which a window that is not open has nothing in it. `expect` waits for it. */
function beginSingle(run: RunContext, written: Check, deciding: boolean): Look {
  const check = mapCheckTemplates(written, (template) => fill(template, run.values));
  const { name, rule, value } = subjectOf(check);
  const look = rule.begin(value, { run, check, written, deciding });
  return async (progress) => {
    if (deciding && name !== 'window' && check.window && !resolveWindow(run, check.window))
      return { answer: 'no', saw: 'its window is not open', proof: 'window' };
    const result = await observe(look(progress));
    return result.kind === 'present'
      ? result.value
      : { answer: 'unknown', saw: 'the app does not answer', proof: 'none' };
  };
}

/** One `decisive` answer settles the group, so the checks after it are not looked at, and need no values. */
function beginGroup(run: RunContext, parts: Check[], decisive: 'yes' | 'no', deciding: boolean): Look {
  const looks: Look[] = [];
  return async (progress) => {
    const results: CheckResult[] = [];
    for (const [i, part] of parts.entries()) {
      const look = looks[i] ?? beginCheck(run, part, deciding);
      looks[i] = look;
      const result = await look(progress);
      if (result.answer === decisive) return result;
      results.push(result);
    }
    const doubts = results.filter(({ answer }) => answer === 'unknown');
    return {
      answer: doubts.length ? 'unknown' : OPPOSITE[decisive],
      saw: (doubts.length ? doubts : results).map(({ saw }) => saw).join(', and '),
      proof: strongest(...results.map(({ proof }) => proof)),
      warning: results.find(({ warning }) => warning)?.warning,
      final: results.every(({ final }) => final),
    };
  };
}

export function beginCheck(run: RunContext, written: Check, deciding = false): Look {
  const parts = written.all ?? written.any;
  const look = parts
    ? beginGroup(run, parts, written.all ? 'no' : 'yes', deciding)
    : beginSingle(run, written, deciding);
  if (!written.absent) return look;
  return async (progress) => {
    const result = await look(progress);
    return { ...result, answer: OPPOSITE[result.answer] };
  };
}
