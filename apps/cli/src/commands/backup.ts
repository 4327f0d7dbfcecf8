import { homeOf } from '@reprise/daemon/config/environment';
import { backUp, restore } from '@reprise/daemon/features/backup/backup';
import { note } from '../terminal/output.ts';

export async function backUpHome(file: string): Promise<void> {
  await backUp(homeOf(process.env), file);
  note(`Wrote ${file}. It holds the token and the key of the stored secrets, so keep it as safe as those.`);
}

export async function restoreHome(file: string): Promise<void> {
  await restore(homeOf(process.env), file);
  console.log(`Restored into ${homeOf(process.env)}.`);
}
