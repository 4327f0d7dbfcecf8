import type { Box, Frame } from '@reprise/schema';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { outlineOf, ScreenshotFigure, Thumbnail } from '../ui/picture.tsx';
import { SelectableList } from '../ui/selectable-list.tsx';

const REPEATED: Record<number, string> = { 2: 'Double-click', 3: 'Triple-click' };
const BUTTONS: Record<string, string> = { right: 'Right-click', middle: 'Middle-click' };

function describe({ event, target, window }: Frame): string {
  const what = target?.name?.trim() || target?.label || target?.role || '';
  switch (event.type) {
    case 'click':
      return `${REPEATED[event.count] ?? BUTTONS[event.button] ?? 'Click'} ${what}`;
    case 'drag':
      return `Drag ${what}`;
    case 'hover':
      return `Point at ${what}`;
    case 'scroll':
      return `Scroll ${event.direction}`;
    case 'text':
      return `Type "${event.text}"`;
    case 'secret':
      return 'Type a password';
    case 'key':
      return `Press ${event.keys}`;
    case 'mark':
      return `Mark: ${event.kind}`;
    case 'shown':
      return `Expect "${event.text}"`;
    case 'window':
      return `Go to ${window?.title ?? 'a window'}`;
  }
}

const boxOf = ({ target, window }: Frame): Box | undefined =>
  target?.box && window && { ...target.box, x: target.box.x + window.box.x, y: target.box.y + window.box.y };

/** The newest frame is shown until another is chosen. */
export function Filmstrip({ frames }: { frames: Frame[] }): VNode {
  const [index, choose] = useState<number>();
  const chosen = frames.find((frame) => frame.index === index) ?? frames.at(-1);
  return (
    <section class="card padded stack" aria-label="Filmstrip">
      <SelectableList
        label="Frames"
        class="filmstrip"
        items={frames}
        chosen={chosen}
        onChoose={(frame) => choose(frame.index)}
      >
        {(frame) => {
          const link = frame.screenshots.window ?? frame.screenshots.full;
          return (
            <>
              {link ? <Thumbnail link={link} alt="" /> : <span class="thumbnail" />}
              <span class="line">
                <span class="muted">{frame.index}.</span> {describe(frame)}
              </span>
            </>
          );
        }}
      </SelectableList>
      {chosen?.screenshots.full && (
        <ScreenshotFigure
          link={chosen.screenshots.full}
          caption={`Just before frame ${chosen.index}`}
          outlines={outlineOf(boxOf(chosen))}
        />
      )}
    </section>
  );
}
