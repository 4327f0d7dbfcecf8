// `reprise/client` in a web page.
export { createClient } from './browser.ts';
export * from './published.ts';
