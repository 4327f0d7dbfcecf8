// Reads the words on and beside the targets that no accessibility tree described in time.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Box, Frame, FrameWindow, Target } from '@reprise/schema';
import { isTerminal } from '../desktop/apps/profiles.ts';
import { ADJUSTABLE } from '../desktop/tree/roles.ts';
import { contains, grow, intersect, pointIn, relativeTo, shift } from '../geometry.ts';
import type { Pixels } from '../pixels.ts';
import { fold } from '../text/ocr.ts';
import { boxAt } from '../vision/boxes.ts';
import { describeAt, type Purpose } from '../vision/describe.ts';
import { crop, decode, imageId, toPng } from '../vision/images.ts';
import { isPlainPatch, patchColourOf } from '../vision/patch-colour.ts';
import type { Vision } from '../vision/vision.ts';

/** A window or popup at a press, and as a replay will see it: without the pointer's highlight. */
interface Pictures {
  atPress: Pixels;
  beforeHover?: Pixels;
}

const isUnread = (target?: Target): target is Target => target !== undefined && !target.ancestors;

/** Whether the frame is a plain click that keys followed in the same window. */
function isForKeys({ event, window }: Frame, next?: Frame): boolean {
  const isPlain = event.type === 'click' && event.button === 'left' && event.count === 1 && !event.modifiers.length;
  return isPlain && next !== undefined && next.window?.id === window?.id && !('point' in next.event);
}

/** These show their name as their caption, and a press may put another in their place. */
const CAPTIONED = new Set(['push button', 'toggle button', 'link', 'menu item', 'list item', 'static']);

const PATCHES = new Set(['radio button', 'push button', 'toggle button', 'section']);

/** "Unlock" does not hold "Lock". One letter more is allowed for, since OCR may lose it or read an icon as one. */
function holdsWords(whole: string, part: string): boolean {
  const starts = [...whole.matchAll(/[\p{L}\p{N}]+|\S/gu)].map(({ index }) => fold(whole.slice(index)));
  return starts.some((rest) => [0, 1].some((at) => rest.startsWith(fold(part), at)));
}

/** A name may say more than its caption, as "Close dialog" does of "Close", and a row shows more than its name. */
function showsOtherWords(painted: Target, { name = '', box }: Target): boolean {
  if (!painted.name || painted.beside || !painted.box || !box || !intersect(painted.box, box)) return false;
  // An icon may be read as a scrap, such as "[7".
  if (!/\p{L}{2}|^[\d ]+$/u.test(painted.name)) return false;
  return !holdsWords(painted.name, name) && !holdsWords(name, painted.name);
}

/** The frame without what was read of an element that was not the pressed one. */
function withoutElement({ row: _row, unproved: _unproved, effect, ...frame }: Frame): Frame {
  return { ...frame, effect: effect && { ...effect, gone: undefined, state: undefined } };
}

/** A press beside a slider's thumb or a spin button's input was meant for that control only if its value changed. */
function withoutUnmovedControl(frame: Frame): Frame {
  const { event, target, effect, surface } = frame;
  if (!surface || !('button' in event) || !target?.dom || !target.box || !ADJUSTABLE.has(target.role ?? ''))
    return frame;
  if (effect?.fills || contains(target.box, event.point)) return frame;
  return { ...withoutElement(frame), target: { box: boxAt(event.point) } };
}

/** Describes such targets in one recording. */
export class PixelReader {
  /** The new crops, by their ids. */
  readonly crops = new Map<string, Buffer>();

  constructor(
    private readonly vision: Vision,
    private readonly dir: string,
    /** The values that are to become parameters. */
    private readonly values: string[],
  ) {}

  async read(frames: Frame[]): Promise<Frame[]> {
    const read: Frame[] = [];
    for (const [i, frame] of frames.entries()) {
      const next = frames.slice(i + 1).find(({ event }) => event.type !== 'window');
      read.push(await this.#withColour(await this.#withDrop(await this.#withTarget(frame, next))));
    }
    return read;
  }

  async #withTarget(recorded: Frame, next?: Frame): Promise<Frame> {
    const frame = isForKeys(recorded, next) ? recorded : withoutUnmovedControl(recorded);
    const { event, window, target, rowUnread, readLate } = frame;
    const doubted = readLate && target?.name && CAPTIONED.has(target.role ?? '');
    if (!window || !target || event.type === 'scroll' || (target.ancestors && !rowUnread && !doubted)) return frame;
    const pictures = await this.#pictures(frame, frame.popup ?? window.box);
    if (!pictures) return frame;
    const purpose = { menu: target.popup, forKeys: isForKeys(frame, next), terminal: isTerminal(window) };
    const read = await this.#describe(target, window, pictures, purpose);
    if (!target.ancestors) return { ...frame, target: read };
    // A row of shaded buttons may be laid out as one picture, in which only the button alone can be read.
    const own = doubted && !read.name && target.box && crop(pictures.atPress, grow(shift(target.box, window.box), 3));
    const painted = own
      ? { ...(await this.#describe(target, window, { atPress: own }, purpose)), near: target.near }
      : read;
    if (doubted && showsOtherWords(painted, target)) return { ...withoutElement(frame), target: painted };
    return rowUnread ? { ...frame, target: { ...target, near: read.near } } : frame;
  }

  /** A lone button that shows a colour, such as the one that opens a chooser, shows another next time. */
  async #withColour(frame: Frame): Promise<Frame> {
    const { target, unproved } = frame;
    if (!target?.ancestors || !target.image || target.name || target.order || target.popup) return frame;
    // The twins of a row's patch may be out of sight.
    const isInList = target.role === 'radio button' && target.ancestors.some(({ role }) => role === 'list item');
    const isOneOfSeveral = unproved || target.byPicture || isInList;
    if (!isOneOfSeveral || !PATCHES.has(target.role ?? '')) return frame;
    const picture = await decode(await readFile(join(this.dir, `${target.image}.png`)));
    const colour = isPlainPatch(picture) ? patchColourOf(picture) : undefined;
    return colour ? { ...frame, unproved: undefined, target: { ...target, colour } } : frame;
  }

  /** The place of a drop is read from before the drag, because that is when a replay looks for it. */
  async #withDrop(frame: Frame): Promise<Frame> {
    const { drop } = frame;
    const window = drop?.window ?? frame.window;
    if (!drop || !window || !isUnread(drop.target) || drop.target.popup) return frame;
    const surface = window.id === frame.window?.id && !frame.popup ? frame.surface : undefined;
    const pictures = await this.#pictures({ ...frame, surface }, window.box);
    if (!pictures) return frame;
    return { ...frame, drop: { ...drop, target: await this.#describe(drop.target, window, pictures, { drop: true }) } };
  }

  /** An older recording has only the screenshot, which is lossy, and which a busy machine skips. */
  async #pictures({ surface, screenshots }: Frame, box: Box): Promise<Pictures | undefined> {
    const load = async (name: string) => decode(await readFile(join(this.dir, name)), surface?.box);
    if (!surface) return screenshots.full ? { atPress: crop(await load(screenshots.full), box) } : undefined;
    const { image, imageBeforeHover } = surface;
    return {
      atPress: await load(`${image}.png`),
      beforeHover: imageBeforeHover ? await load(`${imageBeforeHover}.png`) : undefined,
    };
  }

  async #describe(target: Target, window: FrameWindow, pictures: Pictures, purpose: Purpose): Promise<Target> {
    if (!target.box) return target;
    const { atPress, beforeHover = atPress } = pictures;
    const press = shift(pointIn(target.box, target.point), window.box);
    const describe = (pixels: Pixels) => describeAt(this.vision, pixels, press, { ...purpose, values: this.values });
    const highlighted = await describe(atPress);
    // Some menus draw their highlight in colours on which the words cannot be read.
    const plain =
      purpose.menu && !highlighted.name && beforeHover !== atPress ? await describe(beforeHover) : undefined;
    const { box, ...words } = plain?.name ? plain : highlighted;
    // A highlight changes only a part of a spot's surroundings, which a match does not allow for.
    const png = await toPng(crop(words.area || plain?.name ? beforeHover : atPress, box));
    this.crops.set(imageId(png), png);
    // An icon is pressed by its caption.
    const aim = contains(box, press) ? press : pointIn(box);
    const point = {
      x: Number(((aim.x + 0.5 - box.x) / box.width).toFixed(4)),
      y: Number(((aim.y + 0.5 - box.y) / box.height).toFixed(4)),
    };
    return { ...words, popup: target.popup, image: imageId(png), box: relativeTo(box, window.box), point };
  }
}
