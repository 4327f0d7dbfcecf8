// The client under the real SDK: retries, errors, prices and the cap.
import { chunksOf, spread } from '@reprise/engine/claude/chunks';
import { Claude } from '@reprise/engine/claude/client';
import { picture, text } from '@reprise/engine/claude/content';
import { readClaudeSettings } from '@reprise/engine/claude/settings';
import { Progress } from '@reprise/engine/progress';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { z } from 'zod';
import { broken, failing, forced, json, type StandIn, silence, startStandIn } from './stand-in.ts';

let api: StandIn;
beforeAll(async () => {
  api = await startStandIn();
});
afterAll(() => api.close());

const GOOD = forced(json({ sum: 2 }));
const connect = (env = {}, budget = {}) => new Claude(readClaudeSettings({ ...api.env, ...env }), budget);
const ask = (claude: Claude, content = [text('1 + 1?')], progress = new Progress(60_000)) =>
  claude.ask(progress, {
    model: claude.settings.model,
    system: 'Add.',
    content,
    maxTokens: 1000,
    answer: z.object({ sum: z.int() }),
  });
const blank = (width: number, height: number) => ({
  box: { x: 0, y: 0, width, height },
  data: Buffer.alloc(width * height * 4),
});

test.each([
  ['a rate limit', failing(429)],
  ['overload', failing(529)],
  ['a cut-off answer', forced({ content: [{ type: 'text', text: '{"su' }], stop_reason: 'max_tokens' })],
  ['an answer off the schema', forced(json({ sum: 'two' }))],
  ['a connection that drops within the answer', broken('dropped')],
  ['overload within the answer', broken('overloaded')],
])('%s is tried again', async (_, fault) => {
  api.answer(fault, GOOD);
  expect(await ask(connect())).toEqual({ sum: 2 });
  expect(api.requests).toHaveLength(2);
});

test.each([
  ['rate limit was reached', failing(429), {}],
  ['overloaded or down (529)', failing(529), {}],
  ['did not answer within 0.1 s', silence, { REPRISE_CLAUDE_TIMEOUT_S: '0.1' }],
  ['broke off: Overloaded', broken('overloaded'), {}],
  ['did not fit its schema', forced({ ...GOOD, stop_reason: 'schema_enforcement_failed' }), {}],
  ['declined', forced({ content: [], stop_reason: 'refusal' }), {}],
  ['cut off', forced({ ...GOOD, stop_reason: 'max_tokens' }), {}],
  ['refused the key in ANTHROPIC_API_KEY', GOOD, { ANTHROPIC_API_KEY: 'wrong' }],
  ['has no model "claude-none"', GOOD, { REPRISE_CLAUDE_MODEL: 'claude-none' }],
])('a lasting fault says: %s', async (message, answer, env) => {
  api.answer(answer);
  await expect(ask(connect(env))).rejects.toMatchObject({
    code: 'claude_failed',
    message: expect.stringContaining(message),
  });
});

test('an answer that the API disowns is paid for, but neither used nor sent back', async () => {
  api.answer(forced({ ...json({ sum: 3 }), stop_reason: 'schema_enforcement_failed' }), GOOD);
  const claude = connect();
  expect(await ask(claude)).toEqual({ sum: 2 });
  expect(api.requests[1].body).toEqual(api.requests[0].body);
  expect(claude.usage.calls).toBe(2);
});

test('a request is streamed, and has as much room for thinking as the cap allows', async () => {
  api.answer(GOOD);
  await ask(connect());
  await ask(connect({}, { capUsd: 0.03 }));
  const [free, capped] = api.requests.map(({ body }) => body);
  expect(free).toMatchObject({ stream: true, max_tokens: 9000 });
  expect(capped.max_tokens).toSatisfy((tokens) => tokens > 2500 && tokens < 3000);
});

test.each([
  ['never begins', silence],
  ['stalls', broken('stalled')],
])('an answer that %s counts against the cap', async (_, answer) => {
  api.answer(answer);
  const claude = connect({ REPRISE_CLAUDE_TIMEOUT_S: '0.3' }, { capUsd: 0.1 });
  await expect(ask(claude)).rejects.toMatchObject({ code: 'spending_cap' });
  expect(claude.usage).toMatchObject({ calls: 1, outputTokens: 9000 });
});

test('a request that the API turned away costs nothing', async () => {
  api.answer(failing(529));
  const claude = connect();
  await expect(ask(claude)).rejects.toThrow('overloaded');
  expect(claude.usage.calls).toBe(0);
});

test('a cancelled run stops waiting for Claude', async () => {
  const abort = new AbortController();
  api.answer(() => {
    abort.abort(new Error('cancelled'));
    return silence;
  });
  await expect(ask(connect(), undefined, new Progress(60_000, abort.signal))).rejects.toThrow('cancelled');
});

test.each([
  [{}, 0.003],
  [{ REPRISE_CLAUDE_PRICES: 'claude-sonnet-5-6 = 1/5, other=.5/1' }, 0.0015],
  [{ REPRISE_CLAUDE_MODEL: 'claude-fable-5-2' }, null],
])('with %o a call costs %s', async (env, costUsd) => {
  api.answer(GOOD);
  const claude = connect(env);
  await ask(claude);
  expect(claude.usage).toEqual({ calls: 1, inputTokens: 1000, outputTokens: 100, costUsd });
});

test.each(['claude-sonnet-5-6', 'claude-fable-5-2'])('%s is stopped before it can pass the cap', async (model) => {
  api.answer(GOOD);
  const claude = connect({ REPRISE_CLAUDE_MODEL: model }, { capUsd: 0.05 });
  const askForever = () => ask(claude).then(askForever);
  await expect(askForever()).rejects.toMatchObject({ code: 'spending_cap' });
  expect(api.requests.length * 0.003).toSatisfy((spent) => spent > 0 && spent < 0.05);
});

test('settings turn Claude off, or name their fault', () => {
  expect(readClaudeSettings({ ANTHROPIC_API_KEY: ' ' })).toEqual({ off: 'ANTHROPIC_API_KEY is not set' });
  expect(readClaudeSettings({ ...api.env, REPRISE_CLAUDE: 'OFF' })).toEqual({ off: 'REPRISE_CLAUDE is off' });
  expect(() => readClaudeSettings({ REPRISE_CLAUDE_PRICES: 'cheap' })).toThrow(
    'REPRISE_CLAUDE_PRICES: a price looks like',
  );
});

test('pictures of any screen fit the API, which refuses those that do not', async () => {
  api.answer(GOOD);
  const pictures = await Promise.all(
    [blank(3840, 2160), blank(5120, 400), blank(1200, 1200), blank(30, 20)].map(picture),
  );
  await ask(
    connect(),
    pictures.map(({ block }) => block),
  );
  expect(pictures.map(({ scale }) => scale < 1)).toEqual([true, true, true, false]);
  await expect(ask(connect(), Array(101).fill(pictures[3].block))).rejects.toThrow('too many images');
});

test('any task is split into at most five chunks, with every step once and few enough images', () => {
  const tasks = fc.array(fc.constantFrom('window', 'click', 'type', 'key'), {
    minLength: 1,
    maxLength: 2000,
    size: 'max',
  });
  fc.assert(
    fc.property(tasks, (actions) => {
      const chunks = chunksOf(actions.map((action) => ({ action })));
      expect(chunks.flat()).toEqual([...actions.keys()]);
      expect(chunks.length).toBeLessThanOrEqual(5);
      for (const chunk of chunks) expect(spread(chunk, 40).length).toSatisfy((count) => count > 0 && count <= 41);
    }),
    { seed: 1, numRuns: 40 },
  );
  const steps = Array.from({ length: 70 }, (_, i) => ({ action: i % 28 ? 'click' : 'window' }));
  expect(chunksOf(steps).map(([first]) => first)).toEqual([0, 28]);
});
