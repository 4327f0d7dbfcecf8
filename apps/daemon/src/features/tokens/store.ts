import { createHash, randomBytes } from 'node:crypto';
import type { NewToken, TokenInfo, TokenRequest } from '@reprise/schema';
import { asc, eq } from 'drizzle-orm';
import { type Database, durableTransaction } from '../../db/database.ts';
import { tokens } from '../../db/tables.ts';
import { type Caller, OWN_TOKEN_NAMES } from '../../http/guard.ts';
import { ApiError, notFound } from '../../http/problems.ts';
import type { TaskStore } from '../tasks/store.ts';

/** A token is 32 random bytes, so a quick hash of it cannot be searched back. */
const hashOf = (token: string): string => createHash('sha256').update(token).digest('hex');

/** Narrow tokens. Each keeps its tasks by id, so that a task which later takes one of their names is not among them. */
export class TokenStore {
  constructor(
    private readonly db: Database,
    private readonly tasks: TaskStore,
  ) {}

  create({ name, run }: TokenRequest): NewToken {
    if (this.#has(name) || Object.values<string>(OWN_TOKEN_NAMES).includes(name))
      throw new ApiError('name_taken', `There is a token named "${name}" already`);
    const idOf = (task: string) => {
      const id = this.tasks.find(task)?.id;
      if (!id) throw new ApiError('invalid_request', `run: there is no task "${task}"`);
      return id;
    };
    const token = `rpr_${randomBytes(32).toString('base64url')}`;
    const row = {
      name,
      hash: hashOf(token),
      taskIds: [...new Set(run.map(idOf))],
      createdAt: new Date().toISOString(),
    };
    durableTransaction(this.db, () => this.db.insert(tokens).values(row).run());
    return { ...this.#toInfo(row), token };
  }

  list(): TokenInfo[] {
    return this.db
      .select()
      .from(tokens)
      .orderBy(asc(tokens.name))
      .all()
      .map((row) => this.#toInfo(row));
  }

  #has(name: string): boolean {
    return this.db.select({ name: tokens.name }).from(tokens).where(eq(tokens.name, name)).get() !== undefined;
  }

  delete(name: string): void {
    if (!durableTransaction(this.db, () => this.db.delete(tokens).where(eq(tokens.name, name)).run()).changes)
      notFound('token', name);
  }

  callerOf(token: string): Caller | undefined {
    const row = this.db
      .select()
      .from(tokens)
      .where(eq(tokens.hash, hashOf(token)))
      .get();
    return row && { name: row.name, access: 'run', taskIds: row.taskIds };
  }

  #toInfo({ name, taskIds, createdAt }: typeof tokens.$inferSelect): TokenInfo {
    return { name, run: taskIds.flatMap((id) => this.tasks.find(id)?.name ?? []), createdAt };
  }
}
