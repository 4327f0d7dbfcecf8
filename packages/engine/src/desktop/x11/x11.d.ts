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
    QueryTree(window: number, done: Callback<{ parent: number; children: number[] }>): void;
    GetWindowAttributes(window: number, done: Callback<XAttributes>): void;
    GetGeometry(window: number, done: Callback<XGeometry>): void;
    TranslateCoordinates(
      from: number,
      to: number,
      x: number,
      y: number,
      done: Callback<{ destX: number; destY: number }>,
    ): void;
    QueryPointer(window: number, done: Callback<{ rootX: number; rootY: number; keyMask: number }>): void;
    QueryKeymap(done: Callback<Buffer>): void;
    GetInputFocus(done: Callback<{ focus: number }>): void;
    SetInputFocus(window: number, revertTo: number): void;
    GetSelectionOwner(selection: number, done: Callback<number>): void;
    ChangeWindowAttributes(window: number, values: Record<string, number>): void;
    ConfigureWindow(window: number, values: Record<string, number>): void;
    SendEvent(to: number, propagate: 0, mask: number, event: Buffer): void;
    SendClientMessage(to: number, about: number, type: number, format: 32, data: number[], mask?: number): void;
    GetImage(
      format: 2,
      drawable: number,
      x: number,
      y: number,
      width: number,
      height: number,
      planes: number,
      done: Callback<{ data: Buffer }>,
    ): void;
    GrabKeyboard(window: number, own: 0, time: 0, pointerMode: 1, keyboardMode: 1, done: Callback<number>): void;
    UngrabKeyboard(time: 0): void;
    ForceScreenSaver(activate: 0): void;
    SetSelectionOwner(owner: number, selection: number): void;
    CreateColormap(id: number, window: number, visual: number, allocate: 0): void;
    CreateWindow(
      id: number,
      parent: number,
      x: number,
      y: number,
      width: number,
      height: number,
      border: 0,
      depth: number,
      kind: number,
      visual: number,
      values: Record<string, number>,
    ): void;
    CreateGC(id: number, drawable: number, values: object): void;
    CreatePixmap(id: number, drawable: number, depth: number, width: number, height: number): void;
    PutImage(
      format: 2,
      drawable: number,
      context: number,
      width: number,
      height: number,
      x: number,
      y: number,
      pad: 0,
      depth: number,
      data: Buffer,
    ): void;
    ClearArea(window: number, x: 0, y: 0, width: 0, height: 0, exposures: 0): void;
    MapWindow(window: number): void;
  }

  export interface XShape {
    Rectangles(operation: number, kind: number, window: number, x: 0, y: 0, rectangles: number[][]): void;
    GetRectangles(window: number, kind: number, done: Callback<{ rectangles: number[][] }>): void;
  }

  export interface XComposite {
    RedirectSubwindows(window: number, update: number): void;
  }

  export interface XAttributes {
    klass: number;
    mapState: number;
    overrideRedirect: number;
  }

  export interface XGeometry {
    depth: number;
    xPos: number;
    yPos: number;
    width: number;
    height: number;
    borderWidth: number;
  }

  export interface XTest extends XExtension {
    FakeInput(type: number, detail: number, delay: 0, root: number, x: number, y: number): void;
  }

  export interface XDamage extends XExtension {
    Create(damage: number, drawable: number, level: 0): void;
    Destroy(damage: number): void;
  }

  export interface XShm extends XExtension {
    AttachFd(segment: number, fd: number, readOnly: false, done: Callback<void>): void;
    Detach(segment: number): void;
    GetImage(
      drawable: number,
      x: number,
      y: number,
      width: number,
      height: number,
      planes: number,
      format: 2,
      segment: number,
      offset: 0,
      done: Callback<{ size: number }>,
    ): void;
  }

  export interface XResource {
    QueryClientIds(specs: { client: number; mask: number }[], done: Callback<{ value: number[] }[]>): void;
  }

  export interface XScreenSaver {
    QueryInfo(drawable: number, done: Callback<{ state: number; kind: number }>): void;
  }

  export interface XRecordReply {
    category: number;
    clientSwapped: boolean;
    xidBase: number;
    data: Buffer;
  }

  export interface XRecord {
    CreateContext(context: number, header: 0, clients: number[], ranges: object[]): void;
    EnableContext(context: number, onData: (reply: XRecordReply) => void, done: Callback<unknown>): void;
    DisableContext(context: number): void;
  }

  const x11: {
    createClient(options: object, done: Callback<XDisplay>): XClient;
    parseDisplay(display: string): { host: string; displayNum: string; screenNum: string | number };
    eventMask: Record<
      'PropertyChange' | 'StructureNotify' | 'SubstructureNotify' | 'SubstructureRedirect' | 'FocusChange',
      number
    >;
  };
  export default x11;
}

declare module 'x11/lib/keysyms.js' {
  const keysyms: Record<string, { code?: number; description?: string | null }>;
  export default keysyms;
}
