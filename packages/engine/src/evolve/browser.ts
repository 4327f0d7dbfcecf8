// A URL that was opened from the address bar, as a script.

import { literal, type Target } from '@reprise/schema';
import { isBrowser } from '../desktop/apps/profiles.ts';
import { NOT_STARTED } from '../replay/actions/script.ts';
import { PHRASES } from '../text/phrases.ts';
import type { Script, WindowVisit } from './visits.ts';
import { isEnter, isKey, isPlainClick } from './visits.ts';

/** With a parameter any earlier, the text might be a search or one of the browser's flags. */
const ADDRESS = /^(https?:\/\/|[\w-]+(\.[\w-]+)+(:\d+)?(\/|$))\S*$/;

const isAddressBar = ({ role, name = '', ancestors = [] }: Target): boolean =>
  /entry|combo box/.test(role ?? '') &&
  PHRASES.addressBar.test(name) &&
  !ancestors.some((it) => it.role === 'document web');

export function urlScript({ window, steps }: WindowVisit): Script | undefined {
  const typing = steps.findIndex(({ action }) => action === 'type');
  const [typed, ...rest] = steps.slice(typing);
  if (!window.app || !isBrowser(window) || typing < 1 || typed?.action !== 'type') return undefined;
  const toAddressBar = steps
    .slice(0, typing)
    .every(
      (step, i) =>
        isKey(step, 'goesToAddressBar') ||
        (i > 0 && isKey(step, 'selectAll')) ||
        (isPlainClick(step) && isAddressBar(step.target)),
    );
  const url = typed.text.replace(/\n$/, '');
  const entered = url === typed.text ? rest.length === 1 && isEnter(rest[0]) : !rest.length;
  if (!toAddressBar || !entered || !ADDRESS.test(url)) return undefined;
  return {
    description: `Open ${url} in ${window.class ?? window.app}`,
    cwd: window.cwd,
    args: [literal(window.app), ...(window.args ?? []).filter((arg) => arg.startsWith('--')), url],
    run: `command -v "$1" >/dev/null || { echo "$1 is missing"; exit ${NOT_STARTED}; }\nsetsid -f "$@" </dev/null >/dev/null 2>&1`,
  };
}
