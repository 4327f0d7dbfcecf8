import type { SecretInfo } from '@reprise/schema';
import { asc, eq } from 'drizzle-orm';
import { type Database, durableTransaction } from '../../db/database.ts';
import { secrets } from '../../db/tables.ts';
import { ApiError, notFound } from '../../http/problems.ts';
import type { FleetKey } from '../../queue/fleet-key.ts';

const contextOf = (name: string): string => `secret ${name}`;

/** The secrets that parameters are taken `from`. The disk has only their ciphertext. */
export class SecretStore {
  constructor(
    private readonly db: Database,
    private readonly key: FleetKey,
  ) {}

  list(): SecretInfo[] {
    return this.db
      .select({ name: secrets.name, updatedAt: secrets.updatedAt })
      .from(secrets)
      .orderBy(asc(secrets.name))
      .all();
  }

  put(name: string, value: string): void {
    const row = { sealed: this.key.seal(contextOf(name), value), updatedAt: new Date().toISOString() };
    durableTransaction(this.db, () =>
      this.db
        .insert(secrets)
        .values({ name, ...row })
        .onConflictDoUpdate({ target: secrets.name, set: row })
        .run(),
    );
  }

  delete(name: string): void {
    if (!durableTransaction(this.db, () => this.db.delete(secrets).where(eq(secrets.name, name)).run()).changes)
      notFound('secret', name);
  }

  /** For a run. No route gives a value back. */
  open(name: string): string {
    const row = this.db.select().from(secrets).where(eq(secrets.name, name)).get();
    const value = row && this.key.open<string>(contextOf(name), row.sealed);
    if (value !== undefined) return value;
    const lack = row ? 'cannot be read, because the file secrets.key has changed' : 'is not stored';
    throw new ApiError('invalid_param', `The secret "${name}" ${lack}. Store it with \`reprise secret set ${name}\``);
  }
}
