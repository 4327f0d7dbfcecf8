import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Duplex } from 'node:stream';
import dbus from 'dbus-next';
import { CannotTell } from '../observation.ts';

export interface Call {
  destination: string;
  path: string;
  interface: string;
  member: string;
  signature?: string;
  body?: unknown[];
}

export interface Signal {
  sender: string;
  path: string;
  member: string;
  body: unknown[];
}

export interface Overheard {
  sender?: string;
  destination?: string;
  member?: string;
  serial?: number | null;
  replySerial?: number | string;
  body: unknown[];
}

export interface DbusConnection {
  /** The values of the reply. dbus-next would wait for ever, so each call has a deadline. */
  call(call: Call, timeoutMs?: number): Promise<unknown[]>;
  onSignal(listener: (signal: Signal) => void): void;
  /** Every message, those between others included where a match rule asks for them. None is answered. */
  overhear(listener: (message: Overheard) => void): void;
  readonly closed: boolean;
  close(): void;
}

export const variant = (signature: string, value: unknown): unknown => new dbus.Variant(signature, value);

const NOBODY_ANSWERED =
  /\.(ServiceUnknown|NameHasNoOwner|NoReply|Disconnected|Timeout|TimedOut|LimitsExceeded|NoMemory)$/;

/** Whether an error is the other side's own answer, such as "no such object", and not a failure to reach it. */
export const isRefusal = (error: unknown): boolean =>
  error instanceof dbus.DBusError && !NOBODY_ANSWERED.test(error.type);

export const BUS_DAEMON = {
  destination: 'org.freedesktop.DBus',
  path: '/org/freedesktop/DBus',
  interface: 'org.freedesktop.DBus',
} as const;

const CALL_TIMEOUT_MS = 3000;

// Node 20 pads the name of an abstract socket, and so cannot reach one. Perl, which Debian always has, can.
const RELAY = String.raw`
  use Socket;
  socket(my $bus, AF_UNIX, SOCK_STREAM, 0);
  my $address = substr(pack_sockaddr_un("\0$ARGV[0]"), 0, 3 + length $ARGV[0]);
  connect($bus, $address) or exit 1;
  open(my $client, '+<&=', 3) or exit 1;
  my $watched = '';
  vec($watched, fileno $_, 1) = 1 for $bus, $client;
  while (select(my $ready = $watched, undef, undef, undef) > 0) {
    for ([$bus, $client], [$client, $bus]) {
      my ($from, $to) = @$_;
      next unless vec($ready, fileno $from, 1);
      sysread($from, my $bytes, 65536) or exit;
      while (length $bytes) {
        my $sent = syswrite($to, $bytes);
        exit unless defined $sent or $!{EAGAIN};
        substr($bytes, 0, $sent // 0) = '';
      }
    }
  }`;

/** The path of a private socket whose one connection is relayed to an abstract socket. */
async function relayTo(name: string): Promise<string> {
  const dir = mkdtempSync(join(tmpdir(), 'reprise-bus-'));
  const server = createServer({ pauseOnConnect: true }, (socket) => {
    spawn('perl', ['-e', RELAY, '--', name], { stdio: ['ignore', 'ignore', 'ignore', socket] })
      .on('error', () => {})
      .unref();
    socket.destroy();
    server.close();
    rmSync(dir, { recursive: true, force: true });
  });
  await once(server.listen(join(dir, 'socket')).unref(), 'listening');
  return join(dir, 'socket');
}

async function socketPathOf(address: string): Promise<string> {
  const [, kind, escaped] = /unix:(?:[^;]*,)?(path|abstract)=([^,;]+)/.exec(address) ?? [];
  if (!escaped) throw new Error(`${address} is not the address of a local bus`);
  const name = decodeURIComponent(escaped);
  return kind === 'path' ? name : relayTo(name);
}

export async function connectBus(address: string): Promise<DbusConnection> {
  const bus = dbus.sessionBus({ busAddress: `unix:socket=${await socketPathOf(address)}` });
  const { stream } = (bus as unknown as { _connection: { stream: Duplex } })._connection;
  const pending = new Set<(error: Error) => void>();
  bus.on('error', () => {});
  stream.once('close', () => {
    for (const fail of pending) fail(new Error(`the bus at ${address} is closed`));
  });

  const connection: DbusConnection = {
    call: (call, timeoutMs = CALL_TIMEOUT_MS) =>
      new Promise((resolve, reject) => {
        const forget = () => {
          clearTimeout(timer);
          pending.delete(fail);
        };
        const fail = (error: Error) => {
          forget();
          reject(error);
        };
        const timer = setTimeout(
          () => fail(new CannotTell(`no answer to ${call.member} in ${timeoutMs} ms`)),
          timeoutMs,
        );
        pending.add(fail);
        // Calls that are made together leave in one write.
        if (!stream.writableCorked) {
          stream.cork();
          process.nextTick(() => stream.uncork());
        }
        bus.call(new dbus.Message(call)).then((reply) => {
          forget();
          resolve(reply?.body ?? []);
        }, fail);
      }),
    onSignal(listener) {
      bus.on('message', (message) => {
        if (message.type === dbus.MessageType.SIGNAL) listener(message);
      });
    },
    overhear(listener) {
      bus.addMethodHandler(() => true);
      bus.on('message', listener);
    },
    get closed() {
      return stream.destroyed;
    },
    close: () => void stream.destroy(),
  };

  await connection.call({ ...BUS_DAEMON, member: 'GetId' }).catch((error: unknown) => {
    // An app's own socket has no bus daemon behind it, and says so.
    if (error instanceof dbus.DBusError) return;
    connection.close();
    throw error;
  });
  return connection;
}
