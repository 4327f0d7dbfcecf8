import type { Element } from '../../../desktop/ports/accessibility.ts';
import type { WindowInfo } from '../../../desktop/ports/display.ts';
import type { RunContext } from '../../run-context.ts';

/** A control that is being brought to a value. Each question takes a new look. */
export interface Adjustment {
  run: RunContext;
  window: WindowInfo;
  now(): Element;
  shown(): Promise<string>;
  hasFocus(): Promise<boolean>;
}
