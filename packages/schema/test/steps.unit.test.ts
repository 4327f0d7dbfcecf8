import { expect, test } from 'vitest';
import { keysMean, mapSteps, mapTemplates, normalizeKeys, walkSteps } from '../src/index.ts';

const click = { action: 'click', target: { role: 'link', name: 'a', near: ['b'], dom: { tag: 'a', name: 'c' } } };
const script = { action: 'script', run: 'echo', args: ['d'], cwd: 'e', fallback: [click] };

test('only the texts that are declared as templates are changed', () => {
  const shout = (step) => mapTemplates(step, (text) => text.toUpperCase());
  expect(shout(click).target).toEqual({ role: 'link', name: 'A', near: ['B'], dom: { tag: 'a', name: 'c' } });
  expect(shout(script)).toEqual({ ...script, args: ['D'], cwd: 'E' });
  expect(shout({ action: 'expect', file: 'f', equals: 'g', note: 'h', window: { title: 'i', class: 'j' } })).toEqual({
    action: 'expect',
    file: 'F',
    equals: 'G',
    note: 'h',
    window: { title: 'I', class: 'j' },
  });
});

test('a walk and a map reach the steps inside a step, in the same order', () => {
  expect(walkSteps([script, click]).map(({ path }) => path)).toEqual([[0], [0, 'fallback', 0], [1]]);
  let count = 0;
  const numbered = mapSteps([script, click], (step) => ({ ...step, id: `${++count}` }));
  expect(walkSteps(numbered).map(({ step }) => step.id)).toEqual(['1', '2', '3']);
});

test.each([
  ['arrowdown', 'upOrDown'],
  ['Control+C', 'endsCommandLine'],
  ['KP_Enter', 'plainEnter'],
  ['ctrl + enter', 'enter'],
  ['ISO_Left_Tab', 'tab'],
  ['shift+ctrl+esc', 'stopsRun'],
  ['Prior', 'movesInRows'],
  ['win+e', 'switchesWindows'],
])('%s means %s', (keys, meaning) => {
  expect(keysMean(keys, meaning)).toBe(true);
  expect(keysMean('ctrl+q', meaning)).toBe(false);
});

test('a chord has one spelling', () => {
  expect(['Shift+Control+S', 'ctrl++', 'A', 'cmd'].map(normalizeKeys)).toEqual([
    'ctrl+shift+s',
    'ctrl++',
    'A',
    'super',
  ]);
});
