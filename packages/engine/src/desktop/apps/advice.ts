import type { WindowInfo } from '../ports/display.ts';
import { linkOf } from './process.ts';
import { profileOf } from './profiles.ts';

const OTHERWISE = 'run `reprise setup`, then restart it without NO_AT_BRIDGE (Tk and plain X11 apps never have one)';
const FOR_JAVA =
  'install libatk-wrapper-java-jni and restart it with the Java options -Xbootclasspath/a:/usr/share/java/java-atk-wrapper.jar -Djavax.accessibility.assistive_technologies=org.GNOME.Accessibility.AtkWrapper';

const runsOnJava = (pid?: number): boolean => pid !== undefined && /\/java$/.test(linkOf(pid, 'exe') ?? '');

/** What to tell a person about a window that shows no accessibility tree. */
export function accessibilityAdvice(window: WindowInfo): string {
  const remedy = profileOf(window).treeRemedy ?? (runsOnJava(window.pid) ? FOR_JAVA : OTHERWISE);
  return `${window.class || window.title} shows no accessibility tree, so its controls will be found by their pixels, which is slower. To get a tree, ${remedy}.`;
}
