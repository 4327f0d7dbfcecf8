// The extension listens on a socket in a private folder, and not on the session bus, where any app could call it.
import Gio from 'gi://Gio';
import GLib from 'gi://GLib';
import type { Credentials } from './admission.ts';
import type { Cleanup } from './cleanup.ts';
import { folderName } from './protocol.ts';

const TOKEN_BYTES = 32;

export const privateFolder = (): string =>
  `${GLib.get_user_runtime_dir()}/${folderName(GLib.getenv('WAYLAND_DISPLAY') ?? '')}`;

export function writePrivateFile(path: string, text: string): void {
  GLib.file_set_contents_full(path, new TextEncoder().encode(text), GLib.FileSetContentsFlags.CONSISTENT, 0o600);
}

/** GLib's own random numbers are not fit for secrets. */
function randomToken(): string {
  const stream = Gio.File.new_for_path('/dev/urandom').read(null);
  const token = GLib.base64_encode(stream.read_bytes(TOKEN_BYTES, null).toArray());
  stream.close(null);
  return token;
}

/** Starts listening, with a new token. */
export function listen(cleanup: Cleanup, accept: (connection: Gio.SocketConnection, own: Credentials) => void): void {
  const folder = privateFolder();
  const [socketPath, tokenPath] = [`${folder}/socket`, `${folder}/token`];
  const own = { uid: new Gio.Credentials().get_unix_user(), token: randomToken() };
  GLib.mkdir_with_parents(folder, 0o700);
  GLib.chmod(folder, 0o700);
  writePrivateFile(tokenPath, own.token);
  // A Shell that crashed has left its socket.
  GLib.unlink(socketPath);

  const service = new Gio.SocketService();
  service.add_address(Gio.UnixSocketAddress.new(socketPath), Gio.SocketType.STREAM, Gio.SocketProtocol.DEFAULT, null);
  GLib.chmod(socketPath, 0o600);
  service.connect('incoming', (_, connection) => {
    accept(connection, own);
    return true;
  });
  cleanup.add(() => {
    service.stop();
    service.close();
    GLib.unlink(socketPath);
    GLib.unlink(tokenPath);
    GLib.rmdir(folder);
  });
}
