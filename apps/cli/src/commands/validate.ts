import { checkCollection } from '../task-files/check.ts';
import { collectTaskFiles } from '../task-files/collection.ts';
import { counted, note, warn } from '../terminal/output.ts';

export async function validate(paths: string[]): Promise<void> {
  const collection = await collectTaskFiles(paths);
  const { faults, warnings } = checkCollection(collection);
  for (const warning of warnings) warn(warning);
  for (const fault of faults) note(fault);
  if (faults.length) process.exitCode = 1;
  else console.log(`${counted(collection.given.length, 'task')}, with no fault.`);
}
