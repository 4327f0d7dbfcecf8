// A copy of all the text in an editor, as a script.
import { profileOf } from '../desktop/apps/profiles.ts';
import { NOT_STARTED } from '../replay/actions/script.ts';
import type { Script, WindowVisit } from './visits.ts';
import { isKey, isPlainClick, needs } from './visits.ts';

/** The clipboard lives in its owner, which has to outlast the script. */
const TO_CLIPBOARD = 'setsid xclip -selection clipboard >/dev/null 2>&1';

export function clipboardScript({ window, steps: all }: WindowVisit): Script | undefined {
  const steps = all.slice(isPlainClick(all[0]) && all[0].target.role === 'text' ? 1 : 0);
  const copiesAll = isKey(steps.at(-2), 'selectAll') && isKey(steps.at(-1), 'copy');
  if (profileOf(window).kind !== 'editor' || !copiesAll) return undefined;
  const [clearing, typing] = steps;
  if (steps.length === 4 && isKey(clearing, 'selectAll') && typing?.action === 'type') {
    const run = `${needs('xclip')}\nprintf %s "$1" | ${TO_CLIPBOARD}`;
    // A leading ~ in an argument would become the home folder.
    return typing.text.startsWith('~') ? undefined : { description: `Copy ${typing.text}`, args: [typing.text], run };
  }
  if (steps.length !== 2 || !window.document) return undefined;
  return {
    description: `Copy the text of ${window.document}`,
    caution: 'The script copies the file as it is saved, without changes that are only in the editor.',
    args: [window.document],
    run: `${needs('xclip')}\n[ -f "$1" ] || { echo "$1 is missing"; exit ${NOT_STARTED}; }\n${TO_CLIPBOARD} < "$1"`,
  };
}
