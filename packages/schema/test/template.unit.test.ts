import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fill, literal, TaskInput } from '../src/index.ts';

const braces = fc.array(fc.constantFrom('{', '}', '{{', '}}', 'a', '"', ' ', '{{a}}')).map((parts) => parts.join(''));

test('recorded text and values stay plain text, whatever braces they hold', () => {
  fc.assert(
    fc.property(braces, braces, braces, (before, value, after) => {
      expect(fill(`${literal(before)}{{a}}${literal(after)}`, { a: value })).toBe(before + value + after);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('a placeholder is known after the step that reads it, and not before', () => {
  const read = { action: 'read', target: { role: 'label' }, as: 'total' };
  const type = { action: 'type', text: '{{total}} {{now}}' };
  expect(TaskInput.safeParse({ name: 'x', steps: [read, type] }).success).toBe(true);
  expect(TaskInput.safeParse({ name: 'x', steps: [type, read] }).error?.message).toContain('{{total}}');
});
