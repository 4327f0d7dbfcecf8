import { join } from 'node:path';
import Sqlite from 'better-sqlite3';

/** Copies the newest run of a stopped daemon, with its events, `count` times. Every tenth copy counts as failed. */
export function copyLastRun(home: string, count: number) {
  const db = new Sqlite(join(home, 'reprise.db'));
  const own = { id: 'copy', idempotency_key: 'copy', status: "iif(n % 10, 'passed', 'failed')" };
  const columns = (db.pragma('table_info(runs)') as { name: string }[]).map(({ name }) => name).slice(1);
  db.exec(`
    create temp table original as select * from runs order by serial desc limit 1;
    create temp table copies as
      with recursive numbers(n) as (select 1 union all select n + 1 from numbers where n < ${count})
      select n, lower(hex(randomblob(18))) as copy from numbers;
    insert into events (run_id, seq, body)
      select copy, seq, body from copies cross join (select * from events where run_id = (select id from original));
    insert into runs (${columns}) select ${columns.map((name) => own[name] ?? name)} from copies cross join original;
    update tasks set run_count = run_count + ${count} where id = (select task_id from original);
  `);
  db.close();
}
