import Sqlite from 'better-sqlite3';

/** The add-on is loaded when the first file is opened. It is missing where npm ran no install script. */
export function openSqlite(file: string, options?: Sqlite.Options): Sqlite.Database {
  try {
    return new Sqlite(file, options);
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    if (code !== 'ERR_DLOPEN_FAILED' && !message.startsWith('Could not locate the bindings file')) throw cause;
    throw new Error(
      `SQLite's add-on was not built for Node ${process.versions.node}. Install Reprise again with this Node; npm 12 needs --allow-scripts=better-sqlite3`,
      { cause },
    );
  }
}
