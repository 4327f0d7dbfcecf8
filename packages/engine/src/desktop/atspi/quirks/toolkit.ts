import type { Quirks } from '../../ports/quirks.ts';

/** What an app says of itself on the accessibility bus, and the class of the window that is looked at. */
export interface AppIdentity {
  /** In lower case, such as `gtk`, `qt` or `chromium`. */
  toolkit: string;
  majorVersion: number;
  minorVersion: number;
  windowClass: string;
}

export interface ToolkitQuirks {
  appliesTo(app: AppIdentity): boolean;
  quirks: Quirks;
}
