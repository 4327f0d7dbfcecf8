import { fileURLToPath } from 'node:url';

/** A Tk script for `wish`. Its window, "Events", writes each input event that it gets to a file. */
export const EVENTS_APP = fileURLToPath(new URL('events.tcl', import.meta.url));
