import { randomUUID } from 'node:crypto';
import { applyEdit, behaviourOf, type Change } from '@reprise/engine/evolve/edit';
import type { Page, PageQuery, Proposal, ProposalStatus, Usage } from '@reprise/schema';
import { and, desc, eq } from 'drizzle-orm';
import { type Database, durably } from '../../db/database.ts';
import { before, pageOf } from '../../db/page.ts';
import { proposals, tasks } from '../../db/tables.ts';
import { ApiError, notFound } from '../../http/problems.ts';
import type { EventLog } from '../events/log.ts';
import { completeSteps, diffTasks } from '../tasks/draft.ts';
import type { TaskStore } from '../tasks/store.ts';

export type ProposalRow = typeof proposals.$inferSelect;

export interface Origin {
  kind: Proposal['kind'];
  runId: string;
  usage?: Usage;
}

const VERBS = { heal: 'Healed', graduate: 'Graduated' };

/** Proposals, and the only code that lets one change a task. */
export class ProposalStore {
  constructor(
    private readonly db: Database,
    private readonly events: EventLog,
    private readonly tasks: TaskStore,
  ) {}

  get(id: string): Proposal {
    return this.#toProposal(this.#row(id));
  }

  list({ taskId, status, ...query }: PageQuery & { taskId?: string; status?: ProposalStatus }): Page<Proposal> {
    for (const row of this.#rows(taskId, 'pending')) this.#isCurrent(row);
    return pageOf(this.#rows(taskId, status, query), query, (row) => this.#toProposal(row));
  }

  /** All of a task's, the newest first. */
  of(taskId: string): ProposalRow[] {
    for (const row of this.#rows(taskId, 'pending')) this.#isCurrent(row);
    return this.#rows(taskId);
  }

  /**
   * Offers a change, unless it was offered before and is pending or was turned down. With `evolution: auto` it is
   * approved at once, but never for a second time: a person may have rolled it back.
   */
  offer(taskId: string, change: Change, { kind, runId, usage }: Origin): void {
    const task = this.tasks.find(taskId);
    const edited = task && applyEdit(task.steps, change);
    if (!task || !edited || task.evolution === 'off') return;
    const deed = behaviourOf([...change.before, ...change.after]);
    const same = this.of(taskId).filter(
      ({ edit, status }) => status !== 'stale' && behaviourOf([...edit.before, ...edit.after]) === deed,
    );
    if (same.some(({ status }) => status !== 'kept')) return;

    const after = completeSteps(change.after, task.steps);
    const edit = { before: change.before, after };
    const diff = diffTasks(task, { ...task, steps: applyEdit(task.steps, edit) ?? edited });
    const now = new Date().toISOString();
    const id = randomUUID();
    durably(this.db, () => {
      const row = { id, taskId, kind, runId, usage, reason: change.reason, diff, edit, createdAt: now, updatedAt: now };
      this.db
        .insert(proposals)
        .values({ ...row, status: 'pending' })
        .run();
      this.events.notify({ type: 'task.proposal', taskId, name: task.name, proposalId: id, status: 'pending' });
      if (task.evolution === 'auto' && !change.needsPerson && !same.length) this.approve(id);
    });
  }

  approve(id: string): Proposal {
    const row = this.#pending(id);
    const task = this.tasks.get(row.taskId);
    durably(this.db, () => {
      const steps = applyEdit(task.steps, row.edit) ?? task.steps;
      const { version } = this.tasks.update(task.id, { ...task, steps }, `${VERBS[row.kind]}: ${row.reason}`);
      this.settle({ ...row, version }, 'approved');
    });
    return this.get(id);
  }

  reject(id: string): Proposal {
    this.settle(this.#pending(id), 'rejected');
    return this.get(id);
  }

  /** Takes an approved change out of the task again. */
  revert(row: ProposalRow, why: string): void {
    const task = this.tasks.get(row.taskId);
    const steps = applyEdit(task.steps, { before: row.edit.after, after: row.edit.before });
    durably(this.db, () => {
      if (steps) this.tasks.update(task.id, { ...task, steps }, `Took back version ${row.version}: ${why}`);
      this.settle(row, steps ? 'reverted' : 'stale');
    });
  }

  settle({ id, taskId, version }: ProposalRow, status: ProposalStatus): void {
    this.db.transaction(() => {
      this.db
        .update(proposals)
        .set({ status, version, updatedAt: new Date().toISOString() })
        .where(eq(proposals.id, id))
        .run();
      this.events.notify({ type: 'task.proposal', taskId, name: this.#nameOf(taskId), proposalId: id, status });
    });
  }

  #pending(id: string): ProposalRow {
    const row = this.#row(id);
    if (row.status !== 'pending') throw new ApiError('already_decided', `The proposal ${id} is ${row.status}`);
    if (this.#isCurrent(row)) return row;
    throw new ApiError('version_conflict', `The steps that the proposal ${id} would change have changed since`);
  }

  /** One that is not becomes `stale`. */
  #isCurrent(row: ProposalRow): boolean {
    const task = this.tasks.get(row.taskId);
    if (applyEdit(task.steps, row.edit)) return true;
    this.settle(row, 'stale');
    return false;
  }

  #rows(taskId?: string, status?: ProposalStatus, page?: PageQuery): ProposalRow[] {
    const ofTask = taskId === undefined ? undefined : eq(proposals.taskId, taskId);
    const wanted = and(ofTask, status && eq(proposals.status, status), page && before(proposals.serial, page));
    const rows = this.db.select().from(proposals).where(wanted).orderBy(desc(proposals.serial));
    return page ? rows.limit(page.limit + 1).all() : rows.all();
  }

  #row(id: string): ProposalRow {
    return this.db.select().from(proposals).where(eq(proposals.id, id)).get() ?? notFound('proposal', id);
  }

  #nameOf(taskId: string): string {
    return this.db.select({ name: tasks.name }).from(tasks).where(eq(tasks.id, taskId)).get()?.name ?? '';
  }

  #toProposal({ serial, edit, ...row }: ProposalRow): Proposal {
    return { ...row, taskName: this.#nameOf(row.taskId) };
  }
}
