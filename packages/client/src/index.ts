// The API's typed client. `createClient` comes from `@reprise/client/node` or `@reprise/client/browser`.
// Only types are imported from the schema, because loading zod would double the start-up time of a command.
export { type ApiRoutes, apiRoutes, type Client, type ClientOptions } from './client.ts';
export { RefusedError, UnreachableError } from './errors.ts';
export type { DaemonEvent } from './events.ts';
export { Http, type HttpRequest, type HttpResponse } from './http.ts';
export { hasEnded } from './routes/runs.ts';
