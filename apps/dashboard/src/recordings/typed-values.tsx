import type { VNode } from 'preact';
import { Field } from '../ui/parts.tsx';
import { type ChosenParam, paramFor, type Ticks, type TypedLine } from './typed-lines.ts';

interface Props {
  lines: TypedLine[];
  ticks: Ticks;
  onChange(ticks: Ticks): void;
}

/** Asks which of the typed lines vary. */
export function TypedValues({ lines, ticks, onChange }: Props): VNode | null {
  if (!lines.length) return null;
  function set(text: string, params?: ChosenParam[]): void {
    const others = [...ticks].filter(([line]) => line !== text);
    onChange(new Map(params ? [...others, [text, params]] : others));
  }
  return (
    <fieldset>
      <legend>Which typed values change from run to run?</legend>
      {lines.map((line, at) => {
        const params = ticks.get(line.text);
        const input = (param: ChosenParam, i: number, key: keyof ChosenParam) => (
          <input
            type="text"
            required
            value={param[key]}
            onInput={({ currentTarget }) => set(line.text, params?.with(i, { ...param, [key]: currentTarget.value }))}
          />
        );
        return (
          <div key={line.text} class="typed">
            <label class="check">
              <input
                type="checkbox"
                checked={Boolean(params)}
                onChange={() => set(line.text, params ? undefined : [paramFor(line, at, ticks)])}
              />
              <code class="value">{line.text}</code>
            </label>
            {params?.map((param, i) => (
              <div key={i} class="pair">
                <Field label="Parameter">{input(param, i, 'name')}</Field>
                <Field label="The part that varies">{input(param, i, 'value')}</Field>
              </div>
            ))}
          </div>
        );
      })}
    </fieldset>
  );
}
