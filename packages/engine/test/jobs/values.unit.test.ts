import { TaskInput } from '@reprise/schema';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { needsFormat2 } from '../../src/replay/values/format.ts';
import { migrateFromFormat1, placeholderFaults } from '../../src/replay/values/placeholders.ts';
import { fillJson, fillUrl, fillXml } from '../../src/text/embed.ts';
import { readNumber } from '../../src/text/numbers.ts';
import { FakeDesktop } from '../fake/desktop.ts';
import { play } from '../fake/play.ts';
import { append, each, set, when } from './steps.ts';

const SEEDED = { seed: 14, numRuns: 300 };

describe('numbers', () => {
  test.each([
    ['1,250.00', 1250],
    ['1.250,00 €', 1250],
    ['(40)', -40],
    ['−$3.50', -3.5],
    ['12,5 %', 12.5],
    ["CHF 1'000.05", 1000.05],
    ['1\u202f234,5', 1234.5],
    ['1,234,567', 1234567],
    ['0.125', 0.125],
    ['1250.125', 1250.125],
    ['12,34,567.00', 1234567],
    ['7-', -7],
    ['007', 7],
  ])('%s is %d', (text, number) => expect(readNumber(text)).toBe(number));

  test.each(['', 'n/a', '5k', '1,2,3', '12 34', '2025-03-01', '--4', '1.2.3', '3 of 4', '99999999999999999999'])(
    '"%s" is refused',
    (text) => expect(() => readNumber(text)).toThrow(/not a number|too many digits/),
  );

  test('one that could be two needs its decimal mark', () => {
    expect(() => readNumber('1,250')).toThrow('could be 1250 or 1.25');
    expect([readNumber('1,250', '.'), readNumber('1,250', ',')]).toEqual([1250, 1.25]);
  });

  test('any amount that a locale writes is read back', () => {
    const locale = fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'de-CH', 'en-IN', 'sv-SE');
    const holds = (cents: number, it: string) =>
      readNumber((cents / 100).toLocaleString(it, { style: 'currency', currency: 'EUR' })) === cents / 100;
    fc.assert(fc.property(fc.integer(), locale, holds), SEEDED);
  });
});

describe('placeholders', () => {
  const ROW = { 'Unit price': '1,250.10', Name: '{{ now }}', Day: '2025-03-01' };
  const ROWS = [{ Size: '10' }, { Size: '9' }];
  const result = (template: string, env = {}) =>
    play(
      new FakeDesktop(env),
      [{ action: 'read', value: '{{json}}', format: 'json', as: 'row' }, set('rows', ROWS), set('is', template)],
      { params: { json: JSON.stringify(ROW) } },
    );

  test.each([
    ['{{ row["Unit price"] | plus: 0.2 }}', 1250.3],
    ['{{ 100.10 | minus: 100 }}', 0.1],
    ['{{ 1.005 | round: 2 }}', 1.01],
    ['{{ rows | sort: "Size" | map: "Size" }}', ['9', '10']],
    ['{{ rows | where: "Size", "9" | sum: "Size" }}', 9],
    ['{{rows.size}}', 2],
    ['{{row.Name}}', '{{ now }}'],
    ['{{ row.Name | append: "!" }}', '{{ now }}!'],
    ['{{ row.Day | date: "%d.%m.%Y" }}', '01.03.2025'],
    ['{{ "2025-03-01T02:00:00Z" | date: "%d %H" }}', '28 21'],
    ['{{ row.None | default: "-" }}', '-'],
    ['{% if row %}{{ user.name }}{{ 1 + 2 }}{{"a":1}}', '{% if row %}{{ user.name }}{{ 1 + 2 }}{{"a":1}}'],
  ])('%s gives %j', async (template, value) =>
    expect((await result(template, { TZ: 'America/New_York' })).outputs.is).toEqual(value),
  );

  test.each([
    ['{{row.Price}}', 'row has only "Unit price", "Name", "Day"'],
    ['{{row.constructor}}', 'row has only'],
    ['{{ row.Name | times: 2 }}', 'is not a number'],
    ['{{ 1 | divided_by: 0 }}', 'no number'],
    ['{{ "03.04.2025" | date: "%F" }}', 'not a date like'],
    ['{{ "20250331" | date: "%F" }}', 'not a date like'],
    ['{{ "2025-02-31" | date: "%F" }}', 'not a date like'],
    ['{{ row | nothing }}', 'undefined filter'],
    ['{{ rows | where_exp: "it", "it.Size > 9" }}', 'undefined filter'],
    ['{{ rows | map: "size" }}', 'no row has a column "size"'],
    ['{{row.size}}', 'row has only'],
    ['{{ rows + 1 }}', 'has no value'],
  ])('%s stops the run', async (template, reason) =>
    expect((await result(template)).error).toEqual({ code: 'invalid_value', message: expect.stringContaining(reason) }),
  );

  test('a misspelt one stops runs where it was surely meant, and is text elsewhere', () => {
    const type = (text) => ({ action: 'type', text });
    const steps = [
      type('{{ user.name }}'),
      type('{{ now | dat }}'),
      set('all', []),
      each('all', [type('{{rwo.Name}} {{row.Name}}')]),
    ];
    expect(placeholderFaults({ steps }).map(({ path, stopsRuns }) => [path.join('.'), stopsRuns])).toEqual([
      ['steps.0', false],
      ['steps.1', true],
      ['steps.3.steps.0', true],
    ]);
  });

  test.each([
    [set('n', '{{ n + 1 }}')],
    [set('n', '{{ n["a] }}')],
    [set('n', 'No. {{n}')],
    [when({ value: '{{ m | plus: 1 }}' }, [set('n', 2)])],
  ])('%j stops runs', (step) =>
    expect(placeholderFaults({ steps: [set('n', 1), step] })).toMatchObject([{ stopsRuns: true }]),
  );

  test('a task with nothing of format 2 is only warned of those', () => {
    const task = { params: { n: {} }, steps: [{ action: 'type', text: '{{ n + 1 }} {{n.a} {{"{{"}}n}' }] };
    expect(placeholderFaults(task).map(({ stopsRuns }) => stopsRuns)).toEqual([false, false]);
  });

  test.each([
    ['yes', 'then'],
    ['False', 'else'],
    [' ', 'else'],
    ['0', undefined],
    ['no', undefined],
  ])('"%s" with no test takes the branch %s', async (flag, took) => {
    const steps = [when({ value: '{{flag}}' }, [set('took', 'then')], [set('took', 'else')])];
    const run = await play(new FakeDesktop(), steps, { params: { flag } });
    expect([run.outputs.took, run.code]).toEqual([took, took ? undefined : 'expectation_failed']);
  });

  test('what format 1 put in as it stood, it still does', async () => {
    const piece = fc.constantFrom(
      '{{',
      '}}',
      '{{name}}',
      'name',
      'now',
      ' | ',
      'upcase',
      '.size',
      '"',
      ' ',
      '{',
      '}',
      '{{ name | upcase }}',
    );
    const released = (text: string) =>
      text.replace(/\{\{\s*(?:"(\{\{)"|(name))\s*\}\}/g, (_, braces) => braces ?? 'Ash');
    const holds = async (pieces: string[]) => {
      const task = {
        name: 'Old',
        params: { name: { default: 'Ash' } },
        steps: [{ action: 'type', text: pieces.join('') }],
      };
      fc.pre(TaskInput.safeParse(task).success && !/\{\{\s*now\s*\}\}/.test(pieces.join('')));
      const migrated = migrateFromFormat1(task);
      expect(needsFormat2(migrated)).toBe(false);
      const { outputs } = await play(new FakeDesktop(), { ...migrated, steps: [set('typed', migrated.steps[0].text)] });
      expect(outputs.typed).toBe(released(pieces.join('')));
    };
    await fc.assert(fc.asyncProperty(fc.array(piece, { maxLength: 9 }), holds), SEEDED);
  });
});

describe('a value stays data', () => {
  const text = fc.string({ unit: 'grapheme' }).chain((it) => fc.constantFrom(it, `${it}"},"x":"&y=/?#\\`));
  const source = (value, filter?) => ({ valueOf: () => value, isRaw: () => false, lastFilterOf: () => filter });

  test('after a filter that escapes it for another place', () => {
    expect(fillUrl('/?q={{v}}', source('a&amp;b', 'escape'))).toBe('/?q=a%26amp%3Bb');
    expect(fillUrl('/?q={{v}}', source('a%20&b', 'uri_escape'))).toBe('/?q=a%20%26b');
    expect(fillUrl('/?q={{v}}', source('a%26b', 'url_encode'))).toBe('/?q=a%26b');
    expect(fillJson('[{{v}}, "{{v}}"]', source('"a"', 'json'))).toBe('["a", "\\"a\\""]');
    expect(fillXml('{{v}}', source('"<"', 'json'))).not.toContain('<');
  });

  test('in JSON', () => {
    const holds = (value: string) =>
      expect(JSON.parse(fillJson('{"a": "\\"{{v}}", "b": {{v}} }', source(value)))).toEqual({
        a: `"${value}`,
        b: value,
      });
    fc.assert(
      fc.property(text, (value) => void holds(value)),
      SEEDED,
    );
  });

  test('in an address', () => {
    const holds = (value: string) => {
      const { pathname, searchParams } = new URL(fillUrl('https://shop.example/a/x{{v}}?q={{v}}', source(value)));
      expect([pathname.split('/').map(decodeURIComponent), [...searchParams]]).toEqual([
        ['', 'a', `x${value}`],
        [['q', value]],
      ]);
    };
    fc.assert(
      fc.property(
        text.filter((it) => !/^\.\.?$/.test(it)),
        holds,
      ),
      SEEDED,
    );
    expect(() => fillUrl('https://shop.example/a/{{v}}/delete', source('..'))).toThrow('another path');
  });
});

describe('a secret', () => {
  const masked = (steps, more = {}) =>
    play(
      new FakeDesktop(),
      { name: 'Test', params: { pin: { secret: true } }, steps },
      { params: { pin: 'plum otter' }, ...more },
    );

  test('is masked in whatever a filter makes of it, at any remove', async () => {
    const run = await masked([
      set('loud', '{{ pin | upcase }}'),
      set('coded', '{{ loud | base64_encode }}'),
      set('size', '{{ pin | size }}'),
      set('words', '{{ pin | split: " " }}'),
      each('words', [append('back', { word: '{{ row | split: "" | reverse | join: "" }}' })]),
      set('amount', '{{ pin | capitalize | number }}'),
    ]);
    expect(run.outputs).toEqual({
      loud: '•••',
      coded: '•••',
      size: '•••',
      words: ['•••', '•••'],
      back: [{ word: '•••' }, { word: '•••' }],
    });
    expect(run.code).toBe('invalid_value');
    expect(JSON.stringify(run)).not.toMatch(/plum|otter|mulp|UExVTS/i);
  });

  test('is masked in the parts that an index or a format takes of it', async () => {
    const steps = [{ action: 'read', value: '{{pin}}', format: 'json', as: 'login' }, set('first', '{{login.key[0]}}')];
    const run = await masked(steps, { params: { pin: '{"key": "plum"}' } });
    expect(run.outputs).toEqual({ login: { key: '•••' }, first: '•••' });
  });

  test('in one cell leaves what is made of the others readable', async () => {
    const run = await masked([set('row', { By: '{{pin}}', Sum: '7' }), set('sum', '{{ row.Sum | number }}')]);
    expect(run.outputs.sum).toBe(7);
  });

  test("that was masked in an earlier run's outputs is not used as its mask", async () => {
    const outputs = { rows: [{ No: 'A1', By: '•••' }, { No: 'A•••' }] };
    const run = await masked([each('rows', [append('done', '{{ row.No | downcase }}')])], { outputs });
    expect([run.outputs.done, run.code]).toEqual([['a1'], 'invalid_value']);
  });

  test("is masked when it is a called task's own", async () => {
    const called = {
      Echo: { name: 'Echo', params: { key: { secret: true, from: 'api' } }, steps: [set('said', '<{{key}}>')] },
    };
    const run = await masked([{ action: 'call', task: 'Echo', as: 'got' }], { called, secrets: { api: 'fig-heron' } });
    expect(run.outputs).toEqual({ got: { said: '<•••>' } });
  });
});

describe('a file as people save it', () => {
  const read = (text: string, format = 'table') =>
    play(new FakeDesktop(), [{ action: 'read', value: '{{text}}', format, as: 'rows' }], { params: { text } });
  const ROWS = [
    { Name: 'Doe, Jo', Amount: '1,5' },
    { Name: 'Ash', Amount: '007' },
  ];

  test.each([
    'Name,Amount\n"Doe, Jo","1,5"\nAsh,007\n',
    'Name;Amount\r\nDoe, Jo;1,5\r\n;\r\nAsh;007',
    'Sales, May\n\nName\tAmount\t\nDoe, Jo\t1,5\t\nAsh\t007\t\n',
    'sep=|\n Name |Amount\nDoe, Jo|1,5\nName |Amount\nAsh|007'.replace('\nName |', '\n Name |'),
    JSON.stringify(ROWS),
  ])('%j reads the same', async (text) => expect((await read(text)).outputs.rows).toEqual(ROWS));

  test('one column keeps its decimal commas, and columns that have no name or the same get one', async () => {
    expect((await read('Amount\n1,5\n2,5')).outputs.rows).toEqual([{ Amount: '1,5' }, { Amount: '2,5' }]);
    expect((await read(',Day,Day\n1,a,b')).outputs.rows).toEqual([{ 'Column 1': '1', Day: 'a', 'Day 2': 'b' }]);
  });

  test.each([
    ['Name,Amount\nAsh,1\nDoe, Jo,2\nElm,3', 'line 3 has 3 values'],
    ['Name,Amount\nAsh,1\nElm,2\nTotal,3', 'row of totals'],
    ['Name,Amount\n"Ash,1\n', 'not valid CSV'],
    ['1,2\n3,4', 'no row of it is a header'],
    [`N,M\n${'a,b\n'.repeat(10_001)}`, 'at most 10000 rows'],
  ])('a faulty one is refused with its cause (%#)', async (text, cause) =>
    expect((await read(text)).error.message).toContain(cause),
  );

  test('a long id in JSON keeps its digits', async () => {
    expect((await read('{"id": 1234567890123456789, "n": 1.5}', 'json')).outputs.rows).toEqual({
      id: '1234567890123456789',
      n: 1.5,
    });
  });
});
