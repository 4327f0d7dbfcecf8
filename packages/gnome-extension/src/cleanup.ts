interface Emitter {
  connect(signal: string, handler: (...args: never[]) => void): number;
  disconnect(id: number): void;
}

/** Collects what has to be undone, because the Shell expects a disabled extension to leave nothing behind. */
export class Cleanup {
  readonly #steps: (() => void)[] = [];

  add(step: () => void): void {
    this.#steps.push(step);
  }

  connect(emitter: Emitter, signal: string, handler: (...args: never[]) => void): void {
    const id = emitter.connect(signal, handler);
    this.add(() => emitter.disconnect(id));
  }

  run(): void {
    for (const step of this.#steps.splice(0).reverse()) step();
  }
}
