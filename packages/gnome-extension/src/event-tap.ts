// Sees every input event, including those that go to apps.
import Clutter from 'gi://Clutter';

/**
 * The Shell's signals for events never fire for those that go to an app. Its idle monitor does hear of each one, while
 * that event is the current one. This is undocumented, which is why `VirtualDevices` tests it before it is relied on.
 * Returns the function that stops listening.
 */
export function tapEvents(listener: (event: Clutter.Event) => void): () => void {
  const monitor = global.backend.get_core_idle_monitor();
  // A watch fires only once, so each adds the next.
  const watchNext = (): number =>
    monitor.add_user_active_watch(() => {
      watch = watchNext();
      const event = Clutter.get_current_event();
      if (event) listener(event);
    });
  let watch = watchNext();
  return () => monitor.remove_watch(watch);
}

export const isRepeat = (event: Clutter.Event): boolean => (event.get_flags() & Clutter.EventFlags.FLAG_REPEATED) !== 0;
