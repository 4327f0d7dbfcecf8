// Small parts that every page uses.
import type { ComponentChildren, VNode } from 'preact';
import { Icon, type IconName } from './icon.tsx';

export type Tone = 'good' | 'bad' | 'warn' | 'busy' | 'calm';
type Parent = { children?: ComponentChildren };

const STATUS_STYLES: Record<string, [Tone, IconName]> = {
  passed: ['good', 'check'],
  kept: ['good', 'check'],
  idle: ['good', 'dot'],
  failed: ['bad', 'cross'],
  down: ['bad', 'alert'],
  recording: ['bad', 'record'],
  interrupted: ['warn', 'alert'],
  paused: ['warn', 'pause'],
  reverted: ['warn', 'again'],
  running: ['busy', 'spinner'],
  busy: ['busy', 'spinner'],
  approved: ['busy', 'check'],
  queued: ['calm', 'clock'],
  pending: ['calm', 'dot'],
  stopped: ['calm', 'check'],
};
export const styleOfStatus = (status: string): [Tone, IconName] => STATUS_STYLES[status] ?? ['calm', 'dash'];

/** With `brief`, only the icon shows. */
export function Status({ status, brief }: { status: string; brief?: boolean }): VNode {
  const [tone, icon] = styleOfStatus(status);
  return (
    <span class={`status ${tone} ${brief ? 'brief' : ''}`}>
      <Icon name={icon} />
      <span class={brief ? 'unseen' : undefined}>{status}</span>
    </span>
  );
}

export const Callout = ({ tone, title, children }: Parent & { tone: Tone; title?: string }): VNode => (
  <div class={`callout ${tone}`} role={tone === 'bad' ? 'alert' : undefined}>
    {title && <strong>{title}</strong>}
    {children}
  </div>
);

export const ErrorCallout = ({ error }: { error?: Error }): VNode | null =>
  error ? <Callout tone="bad">{error.message}</Callout> : null;

export const Empty = ({ icon, title, children }: Parent & { icon: IconName; title: string }): VNode => (
  <div class="empty">
    <Icon name={icon} />
    <h2>{title}</h2>
    <p>{children}</p>
  </div>
);

/** Facts without a value are left out. */
export const Facts = ({ of }: { of: [name: string, value: ComponentChildren][] }): VNode => (
  <dl class="facts">
    {of
      .filter(([, value]) => value)
      .map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
  </dl>
);

export const Heading = ({ title, status, children }: Parent & { title: string; status?: string }): VNode => (
  <div class="heading">
    <h1>{title}</h1>
    {status && (
      <span role="status">
        <Status status={status} />
      </span>
    )}
    <div class="actions">{children}</div>
  </div>
);

export const Field = ({ label, hint, children }: Parent & { label: string; hint?: string }): VNode => (
  // biome-ignore lint/a11y/noLabelWithoutControl: the control is among the children
  <label class="field">
    <span>{label}</span>
    {children}
    {hint && <small>{hint}</small>}
  </label>
);

/** On a phone, only the first two columns and the last one show. */
export const Table = ({ columns, children }: Parent & { columns: string[] }): VNode => (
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
    <tbody>{children}</tbody>
  </table>
);

/** A chord such as `ctrl+s`, as it is printed on the keys. */
export const Keys = ({ of }: { of: string }): VNode => <kbd>{of.replace(/\b[a-z]/g, (it) => it.toUpperCase())}</kbd>;
