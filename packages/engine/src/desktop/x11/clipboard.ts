import { type Connection, pack } from './connection.ts';

const [QUERY_VERSION, SELECT_SELECTION_INPUT] = [0, 2];
const OWNER_CHANGED = 1;

/** Counts the times that an app has taken the clipboard, which it does at each copy. The content is never read. */
export async function countCopies(connection: Connection): Promise<() => number> {
  const [fixes, clipboard] = await Promise.all([connection.extension('XFIXES'), connection.atom('CLIPBOARD')]);
  let copies = 0;
  if (fixes) {
    await connection.request(fixes.majorOpcode, QUERY_VERSION, pack('ll', 5, 0));
    connection.send(fixes.majorOpcode, SELECT_SELECTION_INPUT, pack('lll', connection.root, clipboard, OWNER_CHANGED));
    connection.onEvent((type) => {
      if (type === fixes.firstEvent) copies++;
    });
  }
  return () => copies;
}
