import type { Frame, Target } from '@reprise/schema';
import { describeTarget } from '../target/describe.ts';
import { quote } from '../text/quote.ts';

const MARK_VERBS = { expect: 'Expect', read: 'Read', point: 'Point at' };

/** A recorded gesture in a few words. The text of a secret is in no frame. */
export function describeGesture({ event, target, window }: Pick<Frame, 'event' | 'target' | 'window'>): string {
  const what = (it?: Target) =>
    it?.role || it?.name ? describeTarget(it) : `a place in ${quote(window?.title ?? 'the desktop')}`;
  switch (event.type) {
    case 'click':
      return `${event.button === 'right' ? 'Right-click' : event.count > 1 ? 'Double-click' : 'Click'} ${what(target)}`;
    case 'drag':
      return `Drag ${what(target)}`;
    case 'hover':
      return `Hover over ${what(target)}`;
    case 'scroll':
      return `Scroll ${event.direction}`;
    case 'text':
      return `Type ${quote(event.text)}`;
    case 'secret':
      return 'Type a secret';
    case 'key':
      return `Press ${event.keys}`;
    case 'window':
      return `Go to ${quote(window?.title ?? 'the desktop')}`;
    case 'mark':
      return `${MARK_VERBS[event.kind]} ${what(target)}${event.as ? ` as ${event.as}` : ''}`;
    case 'shown':
      return `Expect ${quote(event.text)}`;
  }
}
