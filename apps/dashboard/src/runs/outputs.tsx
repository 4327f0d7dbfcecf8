// What a run gave back: texts, lists, objects and tables.
import type { Value } from '@reprise/schema';
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { counted } from '../ui/format.ts';

const FIRST_ITEMS = 10;
const MORE_ITEMS = 500;

type Fields = Record<string, Value>;

const isFields = (value: Value): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Shows the first few items, and more at each press. */
function Shortened<Item>({ items, children }: { items: Item[]; children(shown: Item[]): ComponentChildren }): VNode {
  const [count, setCount] = useState(FIRST_ITEMS);
  const left = items.length - count;
  return (
    <>
      {children(items.slice(0, count))}
      {left > 0 && (
        <button type="button" class="quiet" onClick={() => setCount(count + MORE_ITEMS)}>
          Show {left > MORE_ITEMS ? `${MORE_ITEMS} more of ${left.toLocaleString()}` : `${left} more`}
        </button>
      )}
    </>
  );
}

function DataTable({ rows }: { rows: Fields[] }): VNode {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll a wide table
    <div class="data-table" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, i) => (
            <tr key={i}>
              {columns.map((name) => (
                <td key={name}>{Object.hasOwn(row, name) && <ValueView value={row[name] as Value} />}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

const NamedValues = ({ values }: { values: Fields }): VNode => (
  <Shortened items={Object.entries(values)}>
    {(entries) => (
      <dl class="named-values">
        {entries.map(([name, value]) => (
          <div key={name}>
            <dt>
              {name}
              {Array.isArray(value) && ` · ${counted(value.length, isFields(value[0] ?? null) ? 'row' : 'item')}`}
            </dt>
            <dd>
              <ValueView value={value} />
            </dd>
          </div>
        ))}
      </dl>
    )}
  </Shortened>
);

function ValueView({ value }: { value: Value }): VNode {
  if (isFields(value)) return <NamedValues values={value} />;
  if (!Array.isArray(value)) return <span class="text-value">{String(value)}</span>;
  if (!value.length) return <span class="muted">Empty</span>;
  if (value.every(isFields)) return <Shortened items={value}>{(rows) => <DataTable rows={rows} />}</Shortened>;
  return (
    <Shortened items={value}>
      {(items) => (
        <ol>
          {items.map((item, i) => (
            <li key={i}>
              <ValueView value={item} />
            </li>
          ))}
        </ol>
      )}
    </Shortened>
  );
}

export const Outputs = ({ outputs }: { outputs: Fields }): VNode | null =>
  Object.keys(outputs).length ? (
    <section class="card padded stack outputs" aria-label="Outputs">
      <h2>Outputs</h2>
      <div>
        <NamedValues values={outputs} />
      </div>
    </section>
  ) : null;
