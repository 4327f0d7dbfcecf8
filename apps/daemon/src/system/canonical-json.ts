const sortedKeys = (_key: string, value: unknown) =>
  value && typeof value === 'object' && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** The same text for equal values, in whatever order their fields were written. */
export const canonicalJson = (value: unknown): string => JSON.stringify(value, sortedKeys);
