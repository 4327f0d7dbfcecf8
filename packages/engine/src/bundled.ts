import { fileURLToPath } from 'node:url';

const DIST = new URL(import.meta.url.endsWith('.ts') ? '../../../dist/' : './', import.meta.url);

/** The path of a file that the build puts in dist/, whether this code runs bundled or from source. */
export const bundled = (name: string): string => fileURLToPath(new URL(name, DIST));
