export interface Chore {
  /** Does it now or, if it is being done, once more afterwards. */
  poke(): void;
  stop(): void;
}

/** Work that is done every so often and on demand, never twice at once. */
export function startChore(everyMs: number, work: () => unknown, onError: (error: unknown) => void): Chore {
  let state: 'idle' | 'working' | 'again' | 'stopped' = 'idle';
  const finish = () => {
    if (state === 'stopped') return;
    const again = state === 'again';
    state = 'idle';
    if (again) poke();
  };
  const poke = () => {
    if (state === 'working') state = 'again';
    if (state !== 'idle') return;
    state = 'working';
    void Promise.resolve().then(work).catch(onError).finally(finish);
  };
  const timer = setInterval(poke, everyMs);
  poke();
  return {
    poke,
    stop() {
      state = 'stopped';
      clearInterval(timer);
    },
  };
}
