// What was done in a file manager, as a script that never overwrites.
import type { KeyMeaning, Target, UiStep } from '@reprise/schema';
import { profileOf } from '../desktop/apps/profiles.ts';
import { ITEMS, MENU_ITEMS } from '../desktop/tree/roles.ts';
import { NOT_STARTED } from '../replay/actions/script.ts';
import { caption } from '../text/compare.ts';
import { PHRASES } from '../text/phrases.ts';
import type { Script, WindowVisit } from './visits.ts';
import { isEnter, isKey, isPlainClick } from './visits.ts';

type Command = 'rename' | 'folder' | 'file' | 'cut' | 'paste' | 'up';

/** Each command, with the words of its menu item and its keys. */
const COMMANDS: [Command, RegExp, KeyMeaning?][] = [
  ['rename', PHRASES.rename, 'rename'],
  ['folder', PHRASES.newFolder, 'newFolder'],
  ['file', PHRASES.newFile],
  ['cut', PHRASES.cut, 'cut'],
  ['paste', PHRASES.paste, 'paste'],
  ['up', PHRASES.parentFolder, 'parentFolder'],
];

/** Names from the window's folder down; each is a template. */
type Path = string[];
type Operation = { kind: 'folder' | 'file'; to: Path } | { kind: 'move'; from: Path; to: Path };

function commandOf(step: UiStep): Command | undefined {
  const item = isPlainClick(step) && MENU_ITEMS.has(step.target.role ?? '') ? caption(step.target.name ?? '') : '';
  return COMMANDS.find(([, name, keys]) => name.test(item) || (keys && isKey(step, keys)))?.[0];
}

/** Only the first column of a list holds names; a cell in another is a size or a date. */
const itemOf = ({ role, name, near, cell }: Target): string | undefined =>
  ITEMS.has(role ?? '') && !near && !cell?.column ? name : undefined;

/** The name that a dialog was given, from the steps that follow its opening. They are taken off the list. */
function nameTyped(steps: UiStep[], old?: string): string | undefined {
  const clicked = isPlainClick(steps[0]) && /text|entry/.test(steps[0].target.role ?? '') && steps.shift();
  const replacesAll = isKey(steps[0], 'selectAll') && steps.shift();
  const typing = steps.shift();
  if (typing?.action !== 'type' || (clicked && !replacesAll)) return undefined;
  const confirms = (step?: UiStep) =>
    isEnter(step) || (isPlainClick(step) && PHRASES.confirmsName.test(caption(step.target.name ?? '')));
  const name = typing.text.replace(/\n$/, '');
  if (/\p{Cc}/u.test(name) || (name === typing.text && !confirms(steps.shift()))) return undefined;
  if (replacesAll || old === undefined) return name;
  // A rename starts with all of the old name selected but its extension.
  const extension = /^[^.{]+(\.\w+)?$/.exec(old);
  return extension ? name + (extension[1] ?? '') : undefined;
}

/** Follows the steps as the file manager would. Any step that is not understood gives `undefined`. */
function operationsOf(visit: WindowVisit): Operation[] | undefined {
  const steps = [...visit.steps];
  const operations: Operation[] = [];
  let folder: Path = [];
  let selected: string | undefined;
  let cut: Path | undefined;
  for (let step = steps.shift(); step; step = steps.shift()) {
    const command = commandOf(step);
    if (command === 'rename' || command === 'folder' || command === 'file') {
      const name = nameTyped(steps, command === 'rename' ? selected : undefined);
      if (name === undefined || (command === 'rename' && !selected)) return undefined;
      const to = [...folder, name];
      operations.push(
        command === 'rename' ? { kind: 'move', from: [...folder, selected as string], to } : { kind: command, to },
      );
      selected = undefined;
    } else if (command === 'cut' && selected) cut = [...folder, selected];
    else if (command === 'paste' && cut) {
      operations.push({ kind: 'move', from: cut, to: [...folder, ...cut.slice(-1)] });
      [cut, selected] = [undefined, undefined];
    } else if (command === 'up' && folder.length) [folder, selected] = [folder.slice(0, -1), undefined];
    else if (step.action === 'drag' && !step.modifiers?.length && !step.button && !step.toWindow) {
      const [item, into] = [itemOf(step.target), itemOf(step.to)];
      if (!item || !into) return undefined;
      operations.push({ kind: 'move', from: [...folder, item], to: [...folder, into, item] });
      selected = undefined;
    } else if (step.action === 'click' && !step.modifiers?.length && itemOf(step.target)) {
      const name = itemOf(step.target) as string;
      const opens = step.count === 2 && !step.button && step.effect?.title && !step.effect.opened;
      // A single click that changes the title was on a place in the side pane.
      if (!opens && (step.count || step.effect?.title || step.button === 'middle')) return undefined;
      [folder, selected] = opens ? [[...folder, name], undefined] : [folder, name];
    } else if (
      step.action === 'click' &&
      !step.effect?.title &&
      /table|pane$/.test(step.target.role ?? '') &&
      !ITEMS.has(step.target.role ?? '')
    )
      selected = undefined;
    else if (
      !(step.action === 'scroll' || ((step.action === 'hover' || isPlainClick(step)) && step.target.role === 'menu'))
    )
      return undefined;
  }
  return operations.length && !cut ? operations : undefined;
}

const HELPERS = `fail() { echo "$1"; exit "\${2:-1}"; }
there() { [ -e "$1" ] || [ -L "$1" ]; }
free() { ! there "$1" || fail "$1 exists already"; }
for name; do case $name in '' | . | .. | */*) fail "\\"$name\\" is no name for a file" ;; esac; done`;

export function fileScript(visit: WindowVisit): Script | undefined {
  const cwd = visit.window.document;
  const operations = cwd && profileOf(visit.window).kind === 'file manager' ? operationsOf(visit) : undefined;
  if (!operations) return undefined;
  const args: string[] = [];
  const quoted = (path: Path) =>
    `"./${path.map((name) => `\${${args.indexOf(name) + 1 || args.push(name)}}`).join('/')}"`;
  const lines = operations.flatMap((operation, i) => {
    const to = quoted(operation.to);
    if (operation.kind !== 'move')
      return [`free ${to}`, operation.kind === 'folder' ? `mkdir ${to} || exit 1` : `(set -C; : > ${to}) || exit 1`];
    const from = quoted(operation.from);
    return [
      `there ${from} || fail ${from}" is missing"${i ? '' : ` ${NOT_STARTED}`}`,
      `free ${to}`,
      `mv -nT ${from} ${to} && ! there ${from} || fail ${from}" could not be moved"`,
    ];
  });
  const said = operations.map((it) =>
    it.kind === 'move' ? `move ${it.from.join('/')} to ${it.to.join('/')}` : `create the ${it.kind} ${it.to.join('/')}`,
  );
  return { description: `In ${cwd}, ${said.join(', then ')}`, cwd, args, run: [HELPERS, ...lines].join('\n') };
}
