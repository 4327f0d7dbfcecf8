// The pointer and keyboard as a step gets them: keys name their window, and stop as soon as another one would get them.

import type { Input, WindowInfo } from '../desktop/ports/display.ts';
import { windowName } from '../desktop/windows.ts';
import { Failure } from '../failure.ts';
import type { Progress } from '../progress.ts';

export interface RunInput extends Omit<Input, 'press' | 'type' | 'close'> {
  /** One chord, such as `ctrl+a`. */
  press(progress: Progress, window: WindowInfo, keys: string, count?: number): Promise<void>;
  type(progress: Progress, window: WindowInfo, text: string): Promise<void>;
}

export function guardKeys(input: Input): RunInput {
  const optionsFor = (progress: Progress, window: WindowInfo) => ({
    window: window.id,
    async guard() {
      progress.check();
      const focused = await input.focused();
      if (focused?.id === window.id) return;
      const thief = focused ? windowName(focused) : 'nothing';
      throw new Failure('wrong_window', `The keys are meant for ${windowName(window)}, but ${thief} took the focus`);
    },
  });
  return {
    pointer: input.pointer,
    position: () => input.position(),
    focused: () => input.focused(),
    focus: (id) => input.focus(id),
    move: (to) => input.move(to),
    click: (...args) => input.click(...args),
    button: (...args) => input.button(...args),
    drag: (...args) => input.drag(...args),
    scroll: (...args) => input.scroll(...args),
    landMarker: () => input.landMarker(),
    press: (progress, window, keys, count) => input.press(progress, keys, { ...optionsFor(progress, window), count }),
    type: (progress, window, text) => input.type(progress, text, optionsFor(progress, window)),
  };
}
