// Passes JSON-RPC lines between a client and a server that may be replaced, so that the client sees one server.
const INTERNAL_ERROR = -32603;
const PARSE_ERROR = -32700;
const REPEATED_HANDSHAKE = 'reprise-handshake';

type Id = string | number;
type Write = (line: string) => void;

interface Message {
  id?: Id;
  method?: string;
  params?: { requestId?: Id };
}

function parse(line: string): Message | undefined {
  try {
    const message = JSON.parse(line);
    return message && typeof message === 'object' ? message : undefined;
  } catch {
    return undefined;
  }
}

export class Relay {
  #toServer?: Write;
  #ready = false;
  /** The client's `initialize` request. A client sends it only once, so the relay repeats it to each new server. */
  #handshake?: { request: Message; answered: boolean };
  #waiting: Message[] = [];
  readonly #inFlight = new Set<Id>();

  constructor(private readonly toClient: Write) {}

  fromClient(line: string): void {
    const message = parse(line);
    if (!message && line.trim()) this.#fail(null, PARSE_ERROR, 'This line is not a JSON-RPC message');
    if (!message) return;
    if (message.method === 'notifications/cancelled') {
      const id = message.params?.requestId;
      this.#waiting = this.#waiting.filter((it) => it.id === undefined || it.id !== id);
      if (id !== undefined) this.#inFlight.delete(id);
    }
    this.#waiting.push(message);
    this.#flush();
  }

  fromServer(line: string): void {
    const message = parse(line);
    if (!message) return;
    if (message.id === REPEATED_HANDSHAKE) {
      this.#toServer?.(JSON.stringify({ jsonrpc: '2.0', method: 'notifications/initialized' }));
      this.#ready = true;
      this.#flush();
      return;
    }
    if (message.id !== undefined && !message.method) {
      this.#inFlight.delete(message.id);
      if (this.#handshake?.request.id === message.id) this.#handshake.answered = true;
    }
    this.toClient(line);
  }

  serverStarted(toServer: Write): void {
    this.#toServer = toServer;
    this.#ready = !this.#handshake;
    if (this.#handshake) toServer(JSON.stringify({ ...this.#handshake.request, id: REPEATED_HANDSHAKE }));
    this.#flush();
  }

  /** A call that had reached the server may have acted already, so it fails and is never sent again. */
  serverEnded(how: string): void {
    this.#toServer = undefined;
    this.#ready = false;
    if (this.#handshake && !this.#handshake.answered) {
      this.#waiting.unshift(this.#handshake.request);
      this.#handshake = undefined;
    }
    const message = `The server ended (${how}) during this call, and is being restarted. The call may have acted: look before you repeat it`;
    for (const id of this.#inFlight) this.#fail(id, INTERNAL_ERROR, message);
    this.#inFlight.clear();
  }

  #flush(): void {
    for (const message of this.#ready ? this.#waiting.splice(0) : []) {
      if (message.method === 'initialize') this.#handshake = { request: message, answered: false };
      else if (message.method && message.id !== undefined) this.#inFlight.add(message.id);
      this.#toServer?.(JSON.stringify(message));
    }
  }

  #fail(id: Id | null, code: number, message: string): void {
    this.toClient(JSON.stringify({ jsonrpc: '2.0', id, error: { code, message } }));
  }
}
