import type { Step, TaskDraft } from '@reprise/schema';
import { mayShowSecret } from '../claude/privacy.ts';
import { urlScript } from './browser.ts';
import { clipboardScript } from './clipboard.ts';
import type { Change } from './edit.ts';
import { fileScript } from './files.ts';
import { terminalScript } from './terminal.ts';
import { soleVisits } from './visits.ts';

export const PASSES_TO_GRADUATE = 3;

/**
 * The runs of steps that a script can do, each as a `script` step that keeps them to fall back on. `env` is that of
 * the desktop that runs the task. `wanted` saves the work on steps that are not to be offered.
 */
export async function graduations(
  task: TaskDraft,
  env: NodeJS.ProcessEnv,
  wanted = (_: Step[]) => true,
): Promise<Change[]> {
  const changes: Change[] = [];
  // What cleans up may act in any window of the task, and a script would leave it none.
  if (task.finally?.some(({ action }) => action !== 'close' && action !== 'script')) return changes;
  for (const visit of soleVisits(task.steps)) {
    const before = [visit.window, ...visit.all];
    if (!wanted(before)) continue;
    const found =
      fileScript(visit) ?? urlScript(visit) ?? clipboardScript(visit) ?? (await terminalScript(visit, task, env));
    // Any user can read a program's arguments.
    if (
      !found ||
      mayShowSecret({ params: task.params, steps: [{ action: 'script', run: found.run, args: found.args }] })
    )
      continue;
    const { caution, description, ...script } = found;
    changes.push({
      reason: [`A script can do ${before.length} steps without their window: ${description}.`, caution]
        .filter(Boolean)
        .join(' '),
      needsPerson: caution !== undefined,
      before,
      after: [{ action: 'script', description, ...script, fallback: before }],
    });
  }
  return changes;
}
