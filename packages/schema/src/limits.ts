/** Input past these limits is refused at once. */
export const LIMITS = {
  nameLength: 200,
  steps: 2000,
  params: 200,
  paramLength: 100_000,
  textLength: 100_000,
  waitMs: 3_600_000,
  stepTimeoutMs: 3_600_000,
  bodyBytes: 16 * 2 ** 20,
  yamlBytes: 4 * 2 ** 20,
  nesting: 32,
  pageSize: 1000,
  queuedRuns: 10_000,
  queueTimeoutMs: 7 * 24 * 3_600_000,
  subscribers: 500,
  requestsPer10s: 10_000,
} as const;
