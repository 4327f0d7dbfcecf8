import { messageOf } from '@reprise/engine/failure';
import { Progress } from '@reprise/engine/progress';
import { SqliteReader } from '../system/sqlite-reader.ts';

const CHECK_TIMEOUT_MS = 30 * 60_000;

/** Drizzle wraps the errors of SQLite in its own. */
export const isDamage = (error: unknown): boolean =>
  error instanceof Error &&
  (/^SQLITE_(CORRUPT|NOTADB)/.test((error as NodeJS.ErrnoException).code ?? '') || isDamage(error.cause));

export const describeDamage = (file: string): string =>
  `The database ${file} is damaged. Stop the daemon, move its home away and run \`reprise restore\` with a backup. Without one, sqlite3's .recover saves what it can`;

/** Knows whether the database has been found damaged. That lasts until the daemon ends. */
export class DatabaseDamage {
  fault?: string;
  readonly #reader = new SqliteReader();

  constructor(private readonly file: string) {}

  /** Gives the fault if the error shows one. */
  note(error: unknown): string | undefined {
    if (!isDamage(error)) return undefined;
    this.fault = describeDamage(this.file);
    return this.fault;
  }

  /** Reads every page, in another process, because that takes seconds for a large database. */
  async check(): Promise<void> {
    try {
      const query = { text: 'select * from pragma_quick_check limit 1', args: [], mostRows: 1 };
      const { rows } = await this.#reader.query(new Progress(CHECK_TIMEOUT_MS), this.file, query);
      if (rows[0]?.[0] !== 'ok') this.fault = describeDamage(this.file);
    } catch (error) {
      if (!this.note(error)) throw new Error(`The database could not be checked: ${messageOf(error)}`);
    } finally {
      this.#reader.close();
    }
  }
}
