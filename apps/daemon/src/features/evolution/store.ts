import { randomUUID } from 'node:crypto';
import { applyEdit, behaviourOf, type Change, indexOfSteps } from '@reprise/engine/evolve/edit';
import type { Page, PageQuery, Proposal, ProposalStatus, Usage } from '@reprise/schema';
import { and, desc, eq } from 'drizzle-orm';
import { type Database, durableTransaction } from '../../db/database.ts';
import { belowCursor, pageOf } from '../../db/page.ts';
import { proposals, tasks } from '../../db/tables.ts';
import { ApiError, notFound } from '../../http/problems.ts';
import type { EventLog } from '../events/log.ts';
import { completeSteps } from '../tasks/complete-steps.ts';
import { diffTasks } from '../tasks/diff.ts';
import type { TaskStore } from '../tasks/store.ts';

export type ProposalRow = typeof proposals.$inferSelect;

export interface ProposalOrigin {
  kind: Proposal['kind'];
  runId: string;
  usage?: Usage;
}

const REASON_PREFIXES = { heal: 'Healed', graduate: 'Graduated' };

/** Proposals, and the only code that lets one change a task. */
export class ProposalStore {
  constructor(
    private readonly db: Database,
    private readonly events: EventLog,
    private readonly tasks: TaskStore,
  ) {}

  get(id: string): Proposal {
    this.#markIfRolledBack(this.#row(id));
    return this.#toProposal(this.#row(id));
  }

  list({ taskId, status, ...query }: PageQuery & { taskId?: string; status?: ProposalStatus }): Page<Proposal> {
    this.#catchUp(taskId);
    return pageOf(this.#rows(taskId, status, query), query, (row) => this.#toProposal(row));
  }

  /** All proposals of a task, the newest first. */
  ofTask(taskId: string): ProposalRow[] {
    this.#catchUp(taskId);
    return this.#rows(taskId);
  }

  /**
   * Offers a change, unless it was offered before and is pending or was turned down. With `evolution: auto` it is
   * approved at once. A change that is offered for a second time is not, because a person may have rolled it back.
   */
  offer(taskId: string, change: Change, { kind, runId, usage }: ProposalOrigin): void {
    const task = this.tasks.find(taskId);
    const edited = task && applyEdit(task.steps, change);
    if (!task || !edited || task.evolution === 'off') return;
    const changeKey = behaviourOf([...change.before, ...change.after]);
    const same = this.ofTask(taskId).filter(
      ({ edit, status }) => status !== 'stale' && behaviourOf([...edit.before, ...edit.after]) === changeKey,
    );
    if (same.some(({ status }) => status !== 'kept')) return;

    const after = completeSteps(change.after, task.steps);
    const edit = { before: change.before, after };
    const diff = diffTasks(task, { ...task, steps: applyEdit(task.steps, edit) ?? edited });
    const now = new Date().toISOString();
    const id = randomUUID();
    durableTransaction(this.db, () => {
      const row = { id, taskId, kind, runId, usage, reason: change.reason, diff, edit, createdAt: now, updatedAt: now };
      this.db
        .insert(proposals)
        .values({ ...row, status: 'pending' })
        .run();
      this.events.notify({ type: 'task.proposal', taskId, name: task.name, proposalId: id, status: 'pending' });
      if (task.evolution === 'auto' && !change.needsPerson && !same.length) this.approve(id);
    });
  }

  approve(id: string, by?: string): Proposal {
    const row = this.#getPending(id);
    const task = this.tasks.get(row.taskId);
    durableTransaction(this.db, () => {
      const steps = applyEdit(task.steps, row.edit) ?? task.steps;
      const { version } = this.tasks.update(
        task.id,
        { ...task, steps },
        `${REASON_PREFIXES[row.kind]}: ${row.reason}`,
        by,
      );
      this.setStatus({ ...row, version }, 'approved');
    });
    return this.get(id);
  }

  reject(id: string): Proposal {
    this.setStatus(this.#getPending(id), 'rejected');
    return this.get(id);
  }

  /** Takes an approved change out of the task again. */
  revert(row: ProposalRow, why: string): void {
    const task = this.tasks.get(row.taskId);
    const steps = applyEdit(task.steps, { before: row.edit.after, after: row.edit.before });
    durableTransaction(this.db, () => {
      if (steps) this.tasks.update(task.id, { ...task, steps }, `Took back version ${row.version}: ${why}`);
      this.setStatus(row, steps ? 'reverted' : 'stale');
    });
  }

  setStatus({ id, taskId, version }: ProposalRow, status: ProposalStatus): void {
    this.db.transaction(() => {
      this.db
        .update(proposals)
        .set({ status, version, updatedAt: new Date().toISOString() })
        .where(eq(proposals.id, id))
        .run();
      this.events.notify({ type: 'task.proposal', taskId, name: this.#nameOf(taskId), proposalId: id, status });
    });
  }

  #getPending(id: string): ProposalRow {
    const row = this.#row(id);
    if (row.status !== 'pending') throw new ApiError('already_decided', `The proposal ${id} is ${row.status}`);
    if (!this.#markIfStale(row)) return row;
    throw new ApiError('version_conflict', `The steps that the proposal ${id} would change have changed since`);
  }

  /** A person's edits and rollbacks do not pass through here, so the statuses follow them when they are asked for. */
  #catchUp(taskId?: string): void {
    for (const row of this.#rows(taskId, 'pending')) this.#markIfStale(row);
    for (const row of [...this.#rows(taskId, 'approved'), ...this.#rows(taskId, 'kept')]) this.#markIfRolledBack(row);
  }

  /** A change whose old steps are back in its place counts as turned down, so that it is not offered again. */
  #markIfRolledBack(row: ProposalRow): void {
    if (row.status !== 'approved' && row.status !== 'kept') return;
    const { steps } = this.tasks.get(row.taskId);
    if (indexOfSteps(steps, row.edit.after) < 0 && indexOfSteps(steps, row.edit.before) >= 0)
      this.setStatus(row, 'reverted');
  }

  /** Marks a proposal as `stale` if the steps that it would change have changed since. Returns whether it did. */
  #markIfStale(row: ProposalRow): boolean {
    const task = this.tasks.get(row.taskId);
    if (applyEdit(task.steps, row.edit)) return false;
    this.setStatus(row, 'stale');
    return true;
  }

  #rows(taskId?: string, status?: ProposalStatus, page?: PageQuery): ProposalRow[] {
    const ofTask = taskId === undefined ? undefined : eq(proposals.taskId, taskId);
    const wanted = and(ofTask, status && eq(proposals.status, status), page && belowCursor(proposals.serial, page));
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
