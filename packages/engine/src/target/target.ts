// What can be said of a target without a desktop.
import { isDeepStrictEqual } from 'node:util';
import type { ElementState, Target } from '@reprise/schema';
import { BUTTONS, ITEMS, spellRole } from '../desktop/tree/roles.ts';

/** The words that set it apart from its twins. */
export const nearOf = (target: Target): string[] => [target.near ?? []].flat().filter((text) => text.trim());

/** Its role in AT-SPI's spelling, or an empty text. */
export const roleOf = ({ role }: Target): string => spellRole(role ?? '');

/** Whether two targets of one recording describe the same control. */
export const isSameControl = (a: Target | undefined, b: Target): boolean =>
  a?.order?.index === b.order?.index &&
  (
    [
      'role',
      'name',
      'label',
      'near',
      'table',
      'tableOfTwo',
      'under',
      'placeholder',
      'fieldLine',
      'arrow',
      'colour',
      'ancestors',
    ] as const
  ).every((it) => isDeepStrictEqual(a?.[it], b[it]));

export const isInSheet = ({ ancestors }: Target): boolean =>
  ancestors?.some(({ role }) => role === 'document spreadsheet') === true;

/** Where Space acts like a click, and is not text. */
export const isPressedBySpace = (target: Target): boolean =>
  (BUTTONS.has(target.role ?? '') && target.role !== 'combo box') ||
  (ITEMS.has(target.role ?? '') && !isInSheet(target));

export const hasState = (state: ElementState, wanted: ElementState): boolean =>
  !(state.mixed && wanted.checked !== undefined) &&
  Object.entries(wanted).every(([name, on]) => state[name as keyof ElementState] === on);

export const describeState = (state: ElementState): string =>
  Object.entries(state)
    .map(([name, on]) => `${on ? '' : 'not '}${name}`)
    .join(' and ');
