import GLib from 'gi://GLib';

export const now = (): number => GLib.get_monotonic_time() / 1000;

/** Events carry only the low 32 bits of the monotonic clock, and some carry no time at all. */
export function timeOfEvent(low32: number): number {
  const current = Math.floor(now());
  return low32 ? current - ((current - low32) | 0) : current;
}
