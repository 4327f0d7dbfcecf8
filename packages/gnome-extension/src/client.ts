// One connection from Reprise. All reading and writing is asynchronous, because a blocked Shell freezes the desktop.
import Gio from 'gi://Gio';
import GLib from 'gi://GLib';
import type { Notice, Reply } from './protocol.ts';

const MAX_REQUEST_BYTES = 64 * 1024;
/** A client that has stopped reading is dropped before it fills the Shell's memory. */
const MAX_UNSENT_BYTES = 64 * 1024 * 1024;

export class Client {
  readonly uid: number;
  readonly #cancellable = new Gio.Cancellable();
  readonly #unsent: GLib.Bytes[] = [];
  #unsentBytes = 0;
  #closing = false;
  #partialLine = '';

  constructor(
    private readonly connection: Gio.SocketConnection,
    private readonly onLine: (line: string) => void,
    private readonly onClose: () => void,
  ) {
    this.uid = connection.get_socket().get_credentials().get_unix_user();
    this.#read();
  }

  get isOpen(): boolean {
    return !this.#closing;
  }

  write(message: Reply | Notice): void {
    if (this.#closing) return;
    const bytes = new GLib.Bytes(new TextEncoder().encode(`${JSON.stringify(message)}\n`));
    this.#unsentBytes += bytes.get_size();
    if (this.#unsentBytes > MAX_UNSENT_BYTES) this.close();
    else if (this.#unsent.push(bytes) === 1) this.#writeNext();
  }

  /** Takes no more requests, and closes once the message is sent. */
  closeWith(message: Reply): void {
    this.write(message);
    this.#closing = true;
  }

  close(): void {
    if (this.#cancellable.is_cancelled()) return;
    this.#closing = true;
    this.#cancellable.cancel();
    this.connection.get_socket().close();
    this.onClose();
  }

  #read(): void {
    const stream = this.connection.get_input_stream();
    stream.read_bytes_async(MAX_REQUEST_BYTES, GLib.PRIORITY_DEFAULT, this.#cancellable, (_, result) => {
      try {
        const bytes = stream.read_bytes_finish(result);
        if (!bytes.get_size()) return this.close();
        // Requests are all ASCII, so a chunk cannot end inside a character.
        const lines = (this.#partialLine + new TextDecoder().decode(bytes.toArray())).split('\n');
        if (lines.some((line) => line.length > MAX_REQUEST_BYTES)) return this.close();
        this.#partialLine = lines.pop() ?? '';
        for (const line of lines) if (!this.#closing) this.onLine(line);
        if (!this.#closing) this.#read();
      } catch {
        // The connection broke, or what it sent is not JSON.
        this.close();
      }
    });
  }

  #writeNext(): void {
    const [bytes] = this.#unsent;
    if (!bytes) {
      if (this.#closing) this.close();
      return;
    }
    const stream = this.connection.get_output_stream();
    stream.write_bytes_async(bytes, GLib.PRIORITY_DEFAULT, this.#cancellable, (_, result) => {
      try {
        const written = stream.write_bytes_finish(result);
        const left = bytes.get_size() - written;
        this.#unsentBytes -= written;
        if (left) this.#unsent[0] = GLib.Bytes.new_from_bytes(bytes, written, left);
        else this.#unsent.shift();
        this.#writeNext();
      } catch {
        this.close();
      }
    });
  }
}
