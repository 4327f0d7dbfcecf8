import type { OutputChange } from '@reprise/engine/replay/types';
import type { Value } from '@reprise/schema';
import { and, asc, eq } from 'drizzle-orm';
import type { Database } from '../../db/database.ts';
import { outputChanges } from '../../db/tables.ts';

/** The outputs of runs that are still going. An item that is appended is one small row, however long its list is. */
export class OutputJournal {
  constructor(private readonly db: Database) {}

  add(runId: string, { name, value, appended = false }: OutputChange): void {
    if (!appended)
      this.db
        .delete(outputChanges)
        .where(and(eq(outputChanges.runId, runId), eq(outputChanges.name, name)))
        .run();
    this.db
      .insert(outputChanges)
      .values({ runId, name, appended, value: JSON.stringify(value) })
      .run();
  }

  of(runId: string): Record<string, Value> {
    const outputs = new Map<string, Value>();
    const changes = this.db
      .select()
      .from(outputChanges)
      .where(eq(outputChanges.runId, runId))
      .orderBy(asc(outputChanges.serial))
      .all();
    for (const { name, value, appended } of changes) {
      if (appended) (outputs.get(name) as Value[]).push(JSON.parse(value));
      else outputs.set(name, JSON.parse(value));
    }
    return Object.fromEntries(outputs);
  }

  clear(runId: string): void {
    this.db.delete(outputChanges).where(eq(outputChanges.runId, runId)).run();
  }
}
