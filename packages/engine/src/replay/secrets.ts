import type { ReplayJob } from './types.ts';

/** Blanks out the run's secrets in every text of a value, however they were quoted. */
export function secretMasker({ task, params }: ReplayJob): <T>(value: T) => T {
  const secrets = Object.entries(params).flatMap(([name, value]) =>
    task.params?.[name]?.secret && value ? [value, JSON.stringify(value).slice(1, -1)] : [],
  );
  const TEXTS = new Set(['message', 'description', 'name', 'near', 'log', 'warnings', 'outputs']);
  const mask = (value: unknown, isText: boolean): unknown => {
    if (typeof value === 'string')
      return isText ? secrets.reduce((text, secret) => text.replaceAll(secret, '•••'), value) : value;
    if (Array.isArray(value)) return value.map((item) => mask(item, isText));
    if (!value || typeof value !== 'object' || Buffer.isBuffer(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mask(item, isText || TEXTS.has(key))]));
  };
  return <T>(value: T) => (secrets.length ? (mask(value, false) as T) : value);
}
