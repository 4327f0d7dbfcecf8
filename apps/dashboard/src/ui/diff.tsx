import type { VNode } from 'preact';

const TONES: Record<string, string> = { '+': 'good', '-': 'bad', '@': 'muted' };

export const Diff = ({ diff, open }: { diff: string; open: boolean }): VNode => (
  <details open={open}>
    <summary>Changes</summary>
    <pre class="diff">
      {diff.split('\n').map((line, i) => (
        <span key={i} class={TONES[line.charAt(0)]}>
          {line}
        </span>
      ))}
    </pre>
  </details>
);
