// What `reprise/client` exports besides `createClient`, which differs between Node and a browser.
export type * from '@reprise/schema';
export type { Client, ClientOptions } from './client.ts';
export { RefusedError, UnreachableError } from './errors.ts';
export type { DaemonEvent } from './events.ts';
export { hasEnded } from './routes/runs.ts';
