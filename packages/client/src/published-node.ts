// `reprise/client` in Node.
export { createClient } from './node.ts';
export * from './published.ts';
