import { resolveCalls } from '@reprise/daemon/features/tasks/calls';
import { messageOf } from '@reprise/engine/failure';
import { placeholderFaults } from '@reprise/engine/replay/values/placeholders';
import { allTasksOf, type Collection } from './collection.ts';

/** What would keep the tasks from running, and what only deserves a look. Each line names its file. */
export function checkCollection(collection: Collection): { faults: string[]; warnings: string[] } {
  const [faults, warnings]: [string[], string[]] = [[...collection.faults], []];
  const tasks = allTasksOf(collection);
  for (const { path, shared, lineOf } of [...collection.given, ...collection.called]) {
    for (const fault of shared.reprise === 1 ? [] : placeholderFaults(shared.task))
      (fault.stopsRuns ? faults : warnings).push(`${path}: ${lineOf(fault.path)}${fault.message}`);
    try {
      resolveCalls(shared.task, (name) => tasks.find((task) => task.name === name));
    } catch (error) {
      faults.push(`${path}: ${messageOf(error)}`);
    }
  }
  return { faults, warnings };
}
