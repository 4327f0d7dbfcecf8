import type { VNode } from 'preact';

const PATHS = {
  again: 'M4 12a8 8 0 1 0 2.5-5.8L4 8.5M4 4v4.5h4.5',
  alert: 'M12 6v8M12 18v.1',
  branch: 'M12 3l9 9-9 9-9-9z',
  check: 'M5 12.5l4.5 4.5L19 7.5',
  clock: 'M12 7v5l3 2M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0',
  cross: 'M6.5 6.5l11 11M17.5 6.5l-11 11',
  dash: 'M7 12h10',
  desktop: 'M3 5h18v11H3zM9 20h6M12 16v4',
  dot: 'M15 12a3 3 0 1 1-6 0 3 3 0 0 1 6 0',
  download: 'M12 4v11M7 10.5l5 5 5-5M5 20h14',
  edit: 'M4 20l1-4.5L16.5 4 20 7.5 8.5 19z',
  folded: 'M9 6l6 6-6 6',
  keyboard: 'M3 6h18v12H3zM7 10h.1M12 10h.1M17 10h.1M8 14.5h8',
  list: 'M9 6h11M9 12h11M9 18h11M4 6h.1M4 12h.1M4 18h.1',
  logo: 'M4 12a8 8 0 1 0 2.5-5.8L4 8.5M4 4v4.5h4.5M10.5 9.5v5l4-2.5z',
  pause: 'M8 5v14M16 5v14',
  play: 'M7 4.5v15l12-7.5z',
  pointer: 'M6 4l13 8-6 1.5-3 6z',
  record: 'M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0M15 12a3 3 0 1 1-6 0 3 3 0 0 1 6 0',
  script: 'M5 7l5 5-5 5M13 18h6',
  spinner: 'M12 4a8 8 0 1 1-8 8',
  stop: 'M6 6h12v12H6z',
  unfolded: 'M6 9l6 6 6-6',
  window: 'M3 5h18v14H3zM3 9.5h18',
};
export type IconName = keyof typeof PATHS;

export const Icon = ({ name }: { name: IconName }): VNode => (
  <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
);

export const Brand = (): VNode => (
  <span class="brand">
    <Icon name="logo" />
    Reprise
  </span>
);
