import { type Connection, PROPERTY_NOTIFY } from './connection.ts';

const CLOCK = '_REPRISE_CLOCK';
const SAMPLES = 5;

/**
 * The number to add to a time of the X server to get a time of `performance.now()`. The server tells its time only in
 * events, so a property is set and deleted to cause some; the connection must be listening for changes to the root's
 * properties. The event that arrived with the least delay gives the offset.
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
