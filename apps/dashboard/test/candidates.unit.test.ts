import type { Step, StepResult, Target, Task } from '@reprise/schema';
import { expect, test } from 'vitest';
import { offersFor, withOffer } from '../src/mend/candidates.ts';

const role = 'push button';
const click = (target: Target, id = 'a'): Step => ({ action: 'click', id, target });
const saw = (...candidates: object[]) => ({ error: { code: 'target_not_found' }, candidates }) as StepResult;
const ACCEPT = { role, name: 'Accept' };

test('a candidate keeps the row, and drops the picture, the place and the attributes of the old control', () => {
  const old = { role, name: 'Approve', near: 'INV-7', image: 'f'.repeat(64), dom: { tag: 'a' } };
  const box = { x: 1, y: 1, width: 9, height: 9 };
  const offers = offersFor(click({ ...old, box }), saw({ ...ACCEPT, near: 'INV-1' }, { ...ACCEPT, near: 'INV-7' }));
  expect(offers).toEqual([{ number: 1, words: 'Accept', target: { ...ACCEPT, near: 'INV-7' } }]);
});

test.each([
  ['a parameter names the target', { role, name: '{{what}}' }, ACCEPT],
  ['a parameter names its row', { role, name: 'Approve', near: ['Open', '{{ row.Number }}'] }, ACCEPT],
  ['it is the same button in another row', { role, name: 'Approve', near: 'INV-7' }, { role, name: 'Approve' }],
  ['it is the same field in another row', { role: 'entry', label: 'Sum', near: 'Ada' }, { role: 'entry', near: 'Bob' }],
  ['it is another item of a list', { role: 'list item', name: 'a.txt' }, { name: 'b.txt' }],
])('nothing is offered where %s', (_, target, candidate) => {
  expect(offersFor(click(target), saw(candidate))).toEqual([]);
});

test('a field gets its new label, and words from the screen stay text', () => {
  const [offer] = offersFor(click({ role: 'entry', label: 'Name' }), saw({ role: 'entry', name: '', near: '{{x}}' }));
  expect(offer.target).toEqual({ role: 'entry', label: '{{"{{"}}x}}' });
});

test('an offer changes a nested step, the next on the same control and their learned check, and no later one', () => {
  const target = { role, name: 'Approve' };
  const check = { action: 'expect', id: 'c', learned: true, appears: 'Approve: done' };
  const steps = [click(target), click(target, 'b'), check, click(target, 'd')];
  const task = { steps: [{ action: 'repeat', id: 'loop', steps }] } as Task;
  const [offer] = offersFor(click(target), saw(ACCEPT));
  expect(withOffer(task, click(target), offer).steps).toMatchObject([
    { steps: [{ target: ACCEPT }, { target: ACCEPT }, { appears: 'Accept: done' }, { target }] },
  ]);
});
