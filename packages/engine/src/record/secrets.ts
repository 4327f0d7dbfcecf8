// Whether typed text is a secret, by what its terminal or its field says. Until that is known, it stays in memory.

import type { Target } from '@reprise/schema';
import type { Apps } from '../desktop/ports/apps.ts';
import type { WindowInfo } from '../desktop/ports/display.ts';
import { BUTTONS, FIELDS, ITEMS, TABLES } from '../desktop/tree/roles.ts';
import { caretLine, hidesInput, keysReachTerminal } from '../desktop/tree/terminal-line.ts';
import type { Answer } from '../observation.ts';
import { observe, valueIfPresent, yesIf } from '../observation.ts';
import type { ElementSnapshot } from './element-snapshot.ts';

const BULLETS = /^[•●∙·*⬤◦▪]+$/u;

/** Which program reads a terminal's keys, and whether it hides them. */
export async function terminalEvidence(
  apps: Apps,
  window: WindowInfo | undefined,
  focus: Promise<ElementSnapshot | undefined>,
): Promise<Target | undefined> {
  const [session] = window ? apps.terminalSessions(window) : [];
  if (!window || !session) return undefined;
  const [atOnce, snapshot] = await Promise.all([hidesInput(apps, session), focus]);
  const role = snapshot?.target.role;
  const reaches = FIELDS.has(role ?? '') ? 'no' : keysReachTerminal(apps, window, role);
  if (reaches === 'no' || (reaches === 'unknown' && atOnce !== 'yes')) return undefined;
  const line = valueIfPresent(await observe(caretLine(snapshot?.element)));
  const hidden = atOnce !== 'no' || (line !== undefined && (await hidesInput(apps, session, line)) === 'yes');
  return { role: 'terminal', program: session.program, hidden: hidden || undefined };
}

/** It is `unknown` where the tree cannot be trusted to tell, as for a field that is painted on a canvas. */
export async function fieldHides(snapshot: ElementSnapshot | undefined, typed: string): Promise<Answer> {
  if (!snapshot) return 'unknown';
  const { target, tree, element } = snapshot;
  const role = target.role ?? '';
  if (role === 'password text' || target.dom?.type === 'password') return 'yes';
  if ([BUTTONS, ITEMS, TABLES].some((roles) => roles.has(role))) return 'no';
  const shown = valueIfPresent(await observe(tree.afresh(element).text(200)));
  if (BULLETS.test(shown ?? '')) return yesIf(!BULLETS.test(typed));
  const mayBeMasked = element.quirks.tellsHiddenText && target.oneLine !== false;
  const editable = valueIfPresent(await observe(element.states()))?.editable;
  return editable && !mayBeMasked ? 'no' : 'unknown';
}
