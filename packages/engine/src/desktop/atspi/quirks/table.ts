import type { Quirks } from '../../ports/quirks.ts';
import { chromium } from './chromium.ts';
import { gtk3 } from './gtk3.ts';
import { gtk4, laterGtk4 } from './gtk4.ts';
import { libreOffice } from './libreoffice.ts';
import { qt } from './qt.ts';
import { swing } from './swing.ts';
import type { AppIdentity, ToolkitQuirks } from './toolkit.ts';
import { webEngine } from './web-engine.ts';

/** Every entry that applies to an app counts, and a later one overrides an earlier one. */
const TOOLKITS: ToolkitQuirks[] = [gtk3, gtk4, laterGtk4, webEngine, chromium, libreOffice, qt, swing];

export const quirksOf = (app: AppIdentity): Quirks =>
  Object.assign({}, ...TOOLKITS.filter((it) => it.appliesTo(app)).map((it) => it.quirks));
