import type { DesktopInfo, RunRequest } from '@reprise/schema';
import { eq } from 'drizzle-orm';
import type { Database } from '../../db/database.ts';
import { peers } from '../../db/tables.ts';
import { ApiError } from '../../http/problems.ts';
import { ALL_DAEMONS, type DesktopActivity, desktopQueue, type Presence, poolQueue } from '../../protocol/fleet.ts';
import type { FleetConnection } from '../../queue/fleet-connection.ts';
import type { WorkerSupervisor } from './worker-supervisor.ts';

const ANNOUNCE_MS = 5000;
const OFFLINE_MS = 3 * ANNOUNCE_MS;
/** A member that has not changed is written to the database only this often. */
const SAVE_MS = 3_600_000;
const FORGET_MS = 7 * 24 * 3_600_000;
const OFFLINE: DesktopActivity = { status: 'offline' };

type Member = Presence & { seenAt: number };
type Identity = Omit<Presence, 'activity'>;

const isOnline = ({ activity, seenAt }: Member) => activity.status !== 'offline' && Date.now() - seenAt < OFFLINE_MS;

/** The desktops that share this daemon's Redis and key. Each announces itself, and is remembered for a week. */
export class Fleet {
  readonly #others = new Map<string, Member & { savedAt: number }>();
  readonly #timer: NodeJS.Timeout;

  constructor(
    readonly self: Identity,
    private readonly db: Database,
    private readonly connection: FleetConnection,
    private readonly worker: WorkerSupervisor,
  ) {
    for (const row of db.select().from(peers).all()) {
      this.#others.set(row.daemonId, { ...row, activity: OFFLINE, savedAt: row.seenAt });
    }
    connection.rpc.handle({ present: ({ ask, ...presence }) => this.#onPresence(presence, ask) });
    connection.on('change', () => this.#announce(true));
    worker.on('activity', () => this.#announce());
    this.#timer = setInterval(() => this.#announce(), ANNOUNCE_MS);
  }

  list(): DesktopInfo[] {
    return this.#members()
      .map((member) => ({
        name: member.name,
        pools: member.pools,
        ...(isOnline(member) ? member.activity : OFFLINE),
        self: member.daemonId === this.self.daemonId,
        seenAt: new Date(member.seenAt).toISOString(),
      }))
      .sort((a, b) => a.name.localeCompare(b.name));
  }

  /** A desktop's queue is named after its daemon's id, so another desktop with the same name cannot take its runs. */
  queueFor({ desktop, pool }: Pick<RunRequest, 'desktop' | 'pool'>): {
    queue: string;
    desktop: string | null;
    pool: string | null;
  } {
    if (desktop && pool) throw new ApiError('invalid_request', 'desktop, pool: give one of them, not both');
    const members = this.#members();
    const unknown = (field: string, name: string, known: string[]) =>
      new ApiError(
        'unknown_desktop',
        `${field}: the fleet has no ${field} "${name}"; it has ${[...new Set(known)].join(', ') || 'none'}`,
      );
    if (pool) {
      const pools = members.flatMap((member) => member.pools);
      if (!pools.includes(pool)) throw unknown('pool', pool, pools);
      return { queue: poolQueue(pool), desktop: null, pool };
    }
    const [member, duplicate] = desktop ? members.filter(({ name }) => name === desktop) : [this.self];
    if (!member)
      throw unknown(
        'desktop',
        desktop ?? '',
        members.map(({ name }) => name),
      );
    if (duplicate) {
      throw new ApiError(
        'ambiguous_desktop',
        `desktop: two desktops are named "${desktop}"; give each its own REPRISE_DESKTOP`,
      );
    }
    return { queue: desktopQueue(member.daemonId), desktop: member.name, pool: null };
  }

  leave(): void {
    clearInterval(this.#timer);
    this.connection.rpc.notify(ALL_DAEMONS, 'present', { ...this.self, activity: OFFLINE, ask: false });
  }

  /** An offline daemon is left out once another has been seen under its name, as after a machine was set up anew. */
  #members(): Member[] {
    const all = [{ ...this.self, activity: this.worker.activity, seenAt: Date.now() }, ...this.#others.values()];
    const replaced = (old: Member) => all.some(({ name, seenAt }) => name === old.name && seenAt > old.seenAt);
    return all.filter((member) => isOnline(member) || (Date.now() - member.seenAt < FORGET_MS && !replaced(member)));
  }

  #announce(ask = false): void {
    this.connection.rpc.notify(ALL_DAEMONS, 'present', { ...this.self, activity: this.worker.activity, ask });
  }

  #onPresence(presence: Presence, ask: boolean): void {
    const { daemonId, name, pools } = presence;
    if (daemonId === this.self.daemonId) return;
    if (ask) this.#announce();
    const [seenAt, known] = [Date.now(), this.#others.get(daemonId)];
    const saved = known?.name === name && String(known.pools) === String(pools) && seenAt - known.savedAt < SAVE_MS;
    this.#others.set(daemonId, { ...presence, seenAt, savedAt: saved ? known.savedAt : seenAt });
    if (saved) return;
    this.db.transaction(() => {
      this.db.delete(peers).where(eq(peers.daemonId, daemonId)).run();
      this.db.insert(peers).values({ daemonId, name, pools, seenAt }).run();
    });
  }
}
