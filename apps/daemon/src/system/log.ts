import { writeSync } from 'node:fs';
import { type Logger, pino } from 'pino';

export type Log = Logger;

/** One JSON object a line on stderr. A line that cannot be written is dropped: a full disk must not end the daemon. */
export const createLog = (level: string): Log =>
  pino(
    { level, base: null, timestamp: pino.stdTimeFunctions.isoTime, formatters: { level: (name) => ({ level: name }) } },
    {
      write(line) {
        try {
          writeSync(2, line);
        } catch {
          // The log is the only place where this error could be reported.
        }
      },
    },
  );
