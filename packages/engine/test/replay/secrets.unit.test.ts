import { expect, test } from 'vitest';
import { Secrets } from '../../src/replay/values/secrets.ts';
import { excerpt } from '../../src/text/quote.ts';
import { FakeDesktop } from '../fake/desktop.ts';
import { play } from '../fake/play.ts';
import { field, widget } from '../fake/widgets.ts';

const SECRET = 'plum "otter" 93';
const params = { password: { secret: true } };

test('a secret is typed, and is in no event, output or error', async () => {
  const desktop = new FakeDesktop();
  const plain = field('Token');
  desktop.show('Main', [plain]);
  const target = { role: 'entry', name: 'Token' };
  const steps = [
    { action: 'type', text: '{{password}}', target },
    { action: 'read', target, as: 'shown' },
    { action: 'expect', target, equals: 'something else' },
  ];
  const run = await play(
    desktop,
    { name: 'Secret', params, steps },
    { params: { password: SECRET }, stepTimeoutMs: 1000 },
  );
  expect(plain.text).toBe(SECRET);
  expect(run).toMatchObject({ outputs: { shown: '•••' }, error: { message: expect.stringContaining('•••') } });
  expect(JSON.stringify(run)).not.toContain('otter');
});

test('a password field is never read', async () => {
  const desktop = new FakeDesktop();
  desktop.show('Main', [widget('password text', 'PIN', { text: '4711' })]);
  const run = await play(desktop, [{ action: 'read', target: { role: 'password text', name: 'PIN' }, as: 'pin' }]);
  expect(run).toMatchObject({ code: 'expectation_failed', outputs: {} });
  expect(JSON.stringify(run)).not.toContain('4711');
});

test('a secret is masked also where a message cuts it off', () => {
  const secrets = new Secrets();
  secrets.add(SECRET);
  const mask = (report) => secrets.maskTexts(report);
  for (let kept = 1; kept < SECRET.length; kept++) {
    expect(mask({ message: excerpt('x'.repeat(200 - kept) + SECRET) }).message).toMatch(/^"x+•••…"$/);
    expect(mask({ message: `…${SECRET.slice(-kept)} and more` }).message).toBe('…••• and more');
  }
});
