// The parts of the untyped `x11` package that Reprise uses.
declare module 'x11' {
  import type { EventEmitter } from 'node:events';
  import type { Socket } from 'node:net';

  export type Callback<T> = (error: Error | null | undefined, value: T) => unknown;

  export interface XScreen {
    root: number;
    pixel_width: number;
    pixel_height: number;
    root_depth: number;
    depths: Record<number, Record<number, unknown>>;
  }

  export interface XDisplay {
    client: XClient;
    screen: XScreen[];
    resource_base: number;
    resource_mask: number;
    isLocalSocket: boolean;
  }

  export interface XProperty {
    type: number;
    data: Buffer;
  }

  export interface XExtension {
    present: number;
    majorOpcode: number;
    firstEvent: number;
  }

  export interface XClient extends EventEmitter {
    stream: Socket;
    atoms: Record<string, number>;
    atom_names: Record<number, string>;
    seq_num: number;
    replies: Record<number, unknown[]>;
    pack_stream: { put(request: Buffer): void; submit(expectsReply: boolean): void };
    AllocID(): number;
    ReleaseID(id: number): void;
    terminate(): void;
    sync(done: Callback<void>): void;
    require<T>(extension: string, done: Callback<T>): void;
    QueryExtension(name: string, done: Callback<XExtension>): void;
    InternAtom(onlyIfExists: boolean, name: string, done: Callback<number>): void;
    GetProperty(
      remove: 0,
      window: number,
      name: number,
      type: 0,
      offset: 0,
      words: number,
      done: Callback<XProperty>,
    ): void;
    ChangeProperty(mode: 0, window: number, name: number, type: number, format: 8 | 32, data: Buffer): void;
    DeleteProperty(window: number, name: number): void;
  }

  const x11: {
    createClient(options: object, done: Callback<XDisplay>): XClient;
    parseDisplay(display: string): { host: string; displayNum: string; screenNum: string | number };
    eventMask: Record<
      'PropertyChange' | 'StructureNotify' | 'SubstructureNotify' | 'SubstructureRedirect' | 'FocusChange',
      number
    >;
    keySyms: Record<string, { code: number; description: string | null }>;
  };
  export default x11;
}
