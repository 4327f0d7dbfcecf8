/** The recording, or what was asked of it, cannot make a task. */
export class AnalysisError extends Error {}
