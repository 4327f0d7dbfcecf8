import Clutter from 'gi://Clutter';
import Gio from 'gi://Gio';
import GLib from 'gi://GLib';
import Mtk from 'gi://Mtk';
import Shell from 'gi://Shell';
import { type Box, Refusal } from './protocol.ts';
import { withoutScreenOnlyActors } from './screen-only.ts';
import { boxOf } from './windows.ts';

/** JavaScript cannot read a texture's bytes, so the pixels travel as a PNG. The Shell encodes it in another thread. */
export function screenshot(box: Box): Promise<string> {
  const { x, y, width, height } = box;
  // The Shell would crash on a texture that it cannot make.
  if (
    !(
      x >= 0 &&
      y >= 0 &&
      width >= 1 &&
      height >= 1 &&
      x + width <= global.screen_width &&
      y + height <= global.screen_height
    )
  )
    throw new Refusal('refused', 'A screenshot must lie within the screen');
  const flags = Clutter.PaintFlag.NO_CURSORS | Clutter.PaintFlag.CLEAR;
  const content = withoutScreenOnlyActors(() =>
    global.stage.paint_to_content(new Mtk.Rectangle(boxOf(box)), 1, flags),
  ) as Clutter.TextureContent;
  const stream = Gio.MemoryOutputStream.new_resizable();
  return new Promise((resolve, reject) => {
    Shell.Screenshot.composite_to_stream(content.get_texture(), 0, 0, -1, -1, 1, null, 0, 0, 1, stream, (_, result) => {
      try {
        Shell.Screenshot.composite_to_stream_finish(result);
        stream.close(null);
        resolve(GLib.base64_encode(stream.steal_as_bytes().toArray()));
      } catch (error) {
        reject(error);
      }
    });
  });
}

/** The least number from 0 to `max` that passes a test which all greater numbers pass too. */
function bisect(max: number, passes: (value: number) => boolean): number {
  let [low, high] = [0, max];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/**
 * A region's own `get_extents` and `get_rectangle` return a struct by value, which GJS cannot call: trying it crashes
 * the Shell. So each edge is found by asking which strips of the screen the region touches.
 */
function boundsOf(region: Mtk.Region): Box {
  const screen = { x: 0, y: 0, width: global.screen_width, height: global.screen_height };
  const touches = (strip: Partial<Box>) =>
    region.contains_rectangle(new Mtk.Rectangle({ ...screen, ...strip })) !== Mtk.RegionOverlap.OUT;
  const x = bisect(screen.width, (left) => touches({ width: left + 1 }));
  const y = bisect(screen.height, (top) => touches({ height: top + 1 }));
  const right = bisect(screen.width, (from) => !touches({ x: from }));
  const bottom = bisect(screen.height, (from) => !touches({ y: from }));
  return { x, y, width: right - x, height: bottom - y };
}

/** Calls the listener with the bounds of what each frame repaints. Returns the function that stops that. */
export function onPaint(listener: (box: Box) => void): () => void {
  const id = global.stage.connect('paint-view', (_, __, region) => {
    const box = boundsOf(region);
    if (box.width > 0 && box.height > 0) listener(box);
  });
  return () => global.stage.disconnect(id);
}
