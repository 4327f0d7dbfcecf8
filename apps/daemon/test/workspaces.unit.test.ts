import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const ROOT = new URL('../../../', import.meta.url);
const manifestOf = (folder: string) => JSON.parse(readFileSync(new URL(`${folder}/package.json`, ROOT), 'utf8'));
const declared = ({ dependencies, devDependencies }) => ({ ...dependencies, ...devDependencies });
const workspaces = ['apps', 'packages'].flatMap((parent) =>
  readdirSync(new URL(parent, ROOT)).map((name) => `${parent}/${name}`),
);

// Only the root package is published, and the build bundles whatever is not among its dependencies.
test.each(workspaces)('%s leaves the version of each library to the root package', (folder) => {
  const versions = declared(manifestOf('.'));
  const faulty = Object.entries(declared(manifestOf(folder))).filter(
    ([name, range]) => range !== '*' || !(name.startsWith('@reprise/') || versions[name]),
  );
  expect(faulty).toEqual([]);
});
