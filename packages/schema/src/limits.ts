/** Input past these limits is refused at once. */
export const LIMITS = {
  nameLength: 200,
  steps: 2000,
  params: 200,
  paramLength: 100_000,
  textLength: 100_000,
  waitMs: 3_600_000,
  stepTimeoutMs: 3_600_000,
} as const;
