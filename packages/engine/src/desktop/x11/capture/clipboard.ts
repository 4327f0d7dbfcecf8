import { type Connection, pack } from '../server/connection.ts';

const [QUERY_VERSION, SELECT_SELECTION_INPUT] = [0, 2];
const OWNER_CHANGED = 1;
const REMEMBERED_COPIES = 64;

/** Counts the times that an app has taken the clipboard, which it does at each copy. The content is never read. */
export async function countCopies(connection: Connection): Promise<(before?: number) => number> {
  const [fixes, clipboard] = await Promise.all([connection.extension('XFIXES'), connection.atom('CLIPBOARD')]);
  let copies = 0;
  const times: number[] = [];
  if (fixes) {
    await connection.request(fixes.majorOpcode, QUERY_VERSION, pack('ll', 5, 0));
    connection.send(fixes.majorOpcode, SELECT_SELECTION_INPUT, pack('lll', connection.root, clipboard, OWNER_CHANGED));
    connection.onEvent((type, event) => {
      if (type !== fixes.firstEvent) return;
      copies++;
      if (times.push(event.readUInt32LE(16)) > REMEMBERED_COPIES) times.shift();
    });
  }
  // The server's clock has 32 bits, and wraps round.
  return (before) => copies - times.filter((time) => before !== undefined && ((time - before) | 0) >= 0).length;
}
