import type { Progress } from '../../progress.ts';

export class InputMethod {
  constructor(readonly env: NodeJS.ProcessEnv) {}
  async inTheWay(_progress: Progress): Promise<string | undefined> {
    return undefined;
  }
  async stepAside(_progress: Progress): Promise<void> {}
  async drained(_progress: Progress): Promise<void> {}
  async switchTo(_progress: Progress, _engine: string): Promise<void> {}
  close(): void {}
}
