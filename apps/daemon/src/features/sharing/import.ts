import { createHash } from 'node:crypto';
import { type ImportedTask, LIMITS, type SharedTask, TaskInput } from '@reprise/schema';
import { ApiError } from '../../http/problems.ts';
import { completeSteps } from '../tasks/complete-steps.ts';
import { draftOf } from '../tasks/draft.ts';
import { type ImageStore, imagesIn } from '../tasks/images.ts';
import type { TaskStore } from '../tasks/store.ts';
import { commandsIn } from './commands.ts';
import { sharedEvolution } from './export.ts';
import { moveHome } from './move-home.ts';

const PNG_SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');

export interface ImportDependencies {
  tasks: TaskStore;
  images: ImageStore;
  /** The home folder of the user who runs the daemon, with no slash at its end. */
  userHome: string;
}

interface ImportOptions {
  name?: string;
  /** Make a new version of the task that has its name. */
  replace: boolean;
  save: boolean;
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

export async function importTask(
  { tasks, images, userHome }: ImportDependencies,
  file: SharedTask,
  { name, replace, save }: ImportOptions,
): Promise<ImportedTask> {
  const written = { ...draftOf(file.task), name: name ?? file.task.name, evolution: sharedEvolution(file.task) };
  const { data: draft, error } = TaskInput.safeParse(moveHome(written, file.home?.replace(/\/+$/, '') ?? '', userHome));
  if (error) throw new ApiError('invalid_request', `task: ${error.issues[0]?.message}`);
  const pictures = imagesIn(draft.steps).flatMap((id) => {
    const base64 = file.images[id];
    return base64 === undefined ? [] : [decodePicture(id, base64)];
  });
  refuseHugePictures(pictures);
  const commands = await commandsIn(draft.steps);
  if (!save) return { ...draft, steps: completeSteps(draft.steps), commands };
  for (const png of pictures) await images.put(png);
  const earlier = replace ? tasks.find(draft.name) : undefined;
  return { ...(earlier ? tasks.update(earlier.id, draft, 'Imported') : tasks.create(draft, 'Imported')), commands };
}
