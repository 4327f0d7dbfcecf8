import type { Analysis, Frame, Recording, TaskPreview } from '@reprise/schema';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { api } from '../api/client.ts';
import { useLive } from '../api/live.ts';
import { Loaded } from '../shell/loaded.tsx';
import { navigate } from '../shell/route.ts';
import { type FieldReader, Form } from '../ui/action.tsx';
import { counted } from '../ui/format.ts';
import { Callout, ErrorCallout, Field } from '../ui/parts.tsx';
import { Review } from './review.tsx';
import { faultIn, paramsRequest, type Ticks, ticksIn, typedLinesIn } from './typed-lines.ts';
import { TypedValues } from './typed-values.tsx';
import { usePreview } from './use-preview.ts';

interface Props {
  recording: Recording;
  frames: Frame[];
}

interface LoopProps {
  loops: NonNullable<Analysis['loops']>;
  each: string | null;
  onChange(each: string | null): void;
}

const LoopOffers = ({ loops, each, onChange }: LoopProps): VNode => (
  <fieldset>
    <legend>You worked on a row of a table</legend>
    {loops.map((loop) => (
      <label key={loop.each} class="check">
        <input
          type="checkbox"
          checked={loop.each === each}
          onChange={() => onChange(loop.each === each ? null : loop.each)}
        />
        <span>
          Do for every row what was done for "{loop.each}"
          <small class="line">
            {counted(loop.rows, 'row')} in {loop.window}: {loop.columns.join(', ')}
          </small>
        </span>
      </label>
    ))}
  </fieldset>
);

function TaskForm({ recording, frames, first }: Props & { first: TaskPreview }): VNode {
  const [name, setName] = useState(first.name);
  const [ticks, setTicks] = useState<Ticks>(() => ticksIn(first));
  const [each, setEach] = useState(first.analysis.each ?? null);
  const [restore, setRestore] = useState(
    () => first.analysis.dropped?.flatMap((it) => (it.restored ? it.frames : [])) ?? [],
  );
  const kept = name === first.name ? ticksIn(first) : new Map();
  const requestFor = (shown: TaskPreview) => ({
    name,
    each,
    restore,
    ...paramsRequest(typedLinesIn(shown), ticks, kept),
  });
  const { preview, error, stale, request } = usePreview(recording.id, first, requestFor);
  const { replaces, nameTaken, losses, warnings, weak = [] } = preview.analysis;
  const announced = useRef<string>(undefined);
  if (!stale) announced.current = replaces?.id;
  const fault = faultIn(ticks);

  async function make(field: FieldReader): Promise<void> {
    if (fault) throw new Error(fault);
    // A new parameter may part a step, and only the new steps tell which frames an unticked line has.
    const latest =
      stale || name !== preview.name
        ? await api().recordings.preview(recording.id, { ...request, claude: false })
        : preview;
    if (name !== preview.name) {
      // The name was typed too recently for the page to have said what it replaces.
      const other = latest.analysis.replaces;
      const isNews = other && other.id !== announced.current;
      announced.current = other?.id;
      if (isNews) throw new Error(`This would be a new version of "${other.name}". Press again to make it`);
    }
    const task = await api().recordings.analyze(recording.id, {
      ...requestFor(latest),
      description: field('description').trim(),
      successCriteria: field('success').trim(),
      replace: Boolean(field('replace')),
    });
    navigate(`/tasks/${task.id}`);
  }

  const isSaidElsewhere = (warning: string) =>
    recording.warnings.includes(warning) || weak.some(({ reason }) => warning.endsWith(reason));
  const loops = preview.analysis.loops?.length ? preview.analysis.loops : first.analysis.loops;
  return (
    <div class="beside">
      <Review preview={preview} frames={frames} stale={stale} restore={restore} onRestore={setRestore} />
      <section class="card padded stack">
        <h2>Make a task of it</h2>
        <Form submit="Make the task" onSubmit={make}>
          {warnings
            .filter((warning) => !isSaidElsewhere(warning))
            .map((warning) => (
              <Callout key={warning} tone="warn">
                {warning}
              </Callout>
            ))}
          {losses && (
            <label class="check">
              <input type="checkbox" name="replace" />
              Replace the task, and lose those edits
            </label>
          )}
          <Field label="Name">
            <input
              type="text"
              required
              maxLength={200}
              value={name}
              onInput={(event) => setName(event.currentTarget.value)}
            />
          </Field>
          {replaces && (
            <Callout tone="calm">
              <p>
                This makes version {replaces.version + 1} of <a href={`#/tasks/${replaces.id}`}>{replaces.name}</a>,
                which keeps its notes. Another name makes another task.
              </p>
            </Callout>
          )}
          {nameTaken && <Callout tone="warn">Another task has this name.</Callout>}
          <Field label="What it does (optional)">
            <input name="description" type="text" defaultValue={first.description} />
          </Field>
          <Field label="How to tell that it worked (optional)">
            <input name="success" type="text" defaultValue={first.successCriteria} />
          </Field>
          {loops?.length ? <LoopOffers loops={loops} each={each} onChange={setEach} /> : null}
          <TypedValues lines={typedLinesIn(preview)} ticks={ticks} onChange={setTicks} />
          {!fault && <ErrorCallout error={error} />}
        </Form>
      </section>
    </div>
  );
}

export function MakeTask({ recording, frames }: Props): VNode {
  const live = useLive([recording.id], () => api().recordings.preview(recording.id, { claude: false }));
  return <Loaded from={live}>{(first) => <TaskForm recording={recording} frames={frames} first={first} />}</Loaded>;
}
