// Reads the manual's code blocks, so that tests run what a reader would.
import { readFileSync } from 'node:fs';

export const readPage = (page: string) => readFileSync(new URL(`../../${page}`, import.meta.url), 'utf8');

/** The page's fenced blocks in this language. `''` gives those that name none. */
export const blocks = (page: string, language: string) =>
  [...readPage(page).matchAll(/^```(\w*)\n(.*?)^```/gms)].filter((it) => it[1] === language).map((it) => it[2]);
