// How the desktop differs at a replay. The gallery is restarted for each.
import type { TestDesktop } from '../support/desktop.ts';

export const DRIFTS = ['moved', 'restyled', 'scaled'] as const;
export type Drift = (typeof DRIFTS)[number];

/** Sets what every toolkit reads. A gallery adds what its own toolkit needs. */
export async function applyDrift(desktop: TestDesktop, drift?: Drift) {
  const restyled = drift === 'restyled';
  const settings = `[Settings]\ngtk-application-prefer-dark-theme=${restyled}\ngtk-font-name=DejaVu Sans ${restyled ? 13 : 10}\n`;
  for (const version of [3, 4]) desktop.write(`../config/gtk-${version}.0/settings.ini`, settings);
  await desktop.run(
    'xrdb',
    '-nocpp',
    '-load',
    desktop.write('../resources', `Xft.dpi: ${drift === 'scaled' ? 144 : 96}\n`),
  );
}

export const cornerOf = (drift?: Drift) => (drift === 'moved' ? { x: 310, y: 190 } : { x: 30, y: 30 });
