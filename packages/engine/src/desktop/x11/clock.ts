import { type Connection, PROPERTY_NOTIFY } from './connection.ts';

const CLOCK = '_REPRISE_CLOCK';
const SAMPLES = 5;

/**
 * What turns a time of the server's into one of `performance.now()`. The server tells its time only in events, so a
 * property is set and deleted; the connection must be listening to the root's. The least delay seen is the true offset.
 */
export async function clockOffset(connection: Connection): Promise<number> {
  const atom = await connection.atom(CLOCK);
  let offset = Number.POSITIVE_INFINITY;
  const stop = connection.onEvent((type, event) => {
    if (type === PROPERTY_NOTIFY && event.readUInt32LE(8) === atom)
      offset = Math.min(offset, performance.now() - event.readUInt32LE(12));
  });
  try {
    for (let i = 0; i < SAMPLES; i++) {
      for (const value of ['', undefined]) await connection.setText(connection.root, CLOCK, value);
      await connection.sync();
    }
  } finally {
    stop();
  }
  return offset;
}
