import { createHash } from 'node:crypto';
import { migrateFromFormat1 } from '@reprise/engine/replay/values/placeholders';
import { type ImportedTask, LIMITS, type SharedTask, type Task, type TaskDraft, TaskInput } from '@reprise/schema';
import { ApiError } from '../../http/problems.ts';
import { completeTask } from '../tasks/complete-steps.ts';
import { diffTasks } from '../tasks/diff.ts';
import { imagesIn } from '../tasks/images.ts';
import { commandsIn } from './commands.ts';
import { type SharingDependencies, sharedDraft } from './export.ts';
import { moveHome } from './move-home.ts';

const PNG_SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');

interface ImportOptions {
  name?: string;
  /** Make a new version of the task that has its name. */
  replace: boolean;
  save: boolean;
  /** The name of the caller's token. */
  by?: string;
}

/** A small PNG file can unpack to a huge picture, so the width and height in its header are checked first. */
function refuseHugePictures(pictures: Buffer[]): void {
  const bytes = pictures.reduce(
    (sum, png) => sum + (png.length < 24 ? 0 : 4 * png.readUInt32BE(16) * png.readUInt32BE(20)),
    0,
  );
  if (bytes <= LIMITS.importUnpackedBytes) return;
  throw new ApiError('too_large', `images: unpacked, they may have at most ${LIMITS.importUnpackedBytes / 2 ** 20} MB`);
}

function decodePicture(id: string, base64: string): Buffer {
  const png = Buffer.from(base64, 'base64');
  const isPng = png.subarray(0, PNG_SIGNATURE.length).equals(PNG_SIGNATURE);
  if (isPng && createHash('sha256').update(png).digest('hex') === id) return png;
  throw new ApiError('invalid_request', `images.${id}: this is not the PNG file that has this id`);
}

function draftFor(userHome: string, file: SharedTask, task: TaskDraft): TaskDraft {
  const shared = sharedDraft(file.reprise === 1 ? migrateFromFormat1(task) : task);
  const { data, error } = TaskInput.safeParse(moveHome(shared, file.home?.replace(/\/+$/, '') ?? '', userHome));
  if (error) throw new ApiError('invalid_request', `task: ${error.issues[0]?.message}`);
  return data;
}

/** Whether saving the draft over the stored task would change nothing but what no file carries. */
const isSame = (draft: TaskDraft, stored: Task | undefined): boolean =>
  stored !== undefined && !diffTasks(sharedDraft(stored), sharedDraft(completeTask(draft, stored)));

export async function importTask(
  { tasks, images, userHome }: SharingDependencies,
  file: SharedTask,
  { name = file.task.name, replace, save, by }: ImportOptions,
): Promise<ImportedTask> {
  const draft = draftFor(userHome, file, { ...file.task, name });
  const called = (file.called ?? []).map((it) => draftFor(userHome, file, it));
  const pictures = imagesIn(draft, ...called).flatMap((id) => {
    const base64 = file.images[id];
    return base64 === undefined ? [] : [decodePicture(id, base64)];
  });
  refuseHugePictures(pictures);
  const changed = () => called.filter((it) => !isSame(it, tasks.find(it.name)));
  const facts = {
    commands: await commandsIn([draft, ...called]),
    called: called.map((it) => it.name),
    unchanged: isSame(draft, tasks.find(name)) && !changed().length,
  };
  if (!save) return { ...completeTask(draft), ...facts };
  for (const png of pictures) await images.put(png);
  const store = (it: TaskDraft) => {
    const earlier = replace ? tasks.find(it.name) : undefined;
    return earlier ? tasks.update(earlier.id, it, 'Imported', by) : tasks.create(it, 'Imported', null, by);
  };
  return tasks.atomically(() => {
    for (const it of changed()) store(it);
    return { ...store(draft), ...facts };
  });
}
