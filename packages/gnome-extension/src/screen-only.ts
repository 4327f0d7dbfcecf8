// What the person sees and screenshots do not, so that Reprise never takes its words for those of the app beneath.
import Clutter from 'gi://Clutter';
import GObject from 'gi://GObject';

let takingScreenshot = false;

/** Hiding it for a screenshot would repaint the screen, and each repaint makes a recording take another screenshot. */
export const ScreenOnlyActor = GObject.registerClass(
  { GTypeName: 'RepriseScreenOnlyActor' },
  class extends Clutter.Actor {
    override vfunc_paint(context: Clutter.PaintContext): void {
      if (!takingScreenshot) super.vfunc_paint(context);
    }
  },
);

export function withoutScreenOnlyActors<T>(paint: () => T): T {
  takingScreenshot = true;
  try {
    return paint();
  } finally {
    takingScreenshot = false;
  }
}
