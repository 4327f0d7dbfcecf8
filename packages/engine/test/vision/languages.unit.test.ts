import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { fold } from '../../src/text/ocr.ts';
import { ocrLanguagesOf } from '../../src/vision/languages.ts';
import { createVision } from '../../src/vision/vision.ts';

const folder = mkdtempSync(join(tmpdir(), 'tessdata-'));
for (const name of ['eng', 'deu', 'rus', 'jpn', 'chi_sim', 'osd'])
  writeFileSync(join(folder, `${name}.traineddata`), '');
afterAll(() => rmSync(folder, { recursive: true }));

const languagesOf = (env) => ocrLanguagesOf({ TESSDATA_PREFIX: folder, ...env });

test.each([
  [{ LANG: 'de_AT.UTF-8' }, ['deu']],
  [{ LANG: 'zh_CN.UTF-8' }, ['chi_sim']],
  [{ LANG: 'fr_FR.UTF-8' }, undefined],
  [{ LANG: 'en_GB.UTF-8' }, undefined],
  [{ LANG: 'de_DE.UTF-8', REPRISE_OCR_LANGUAGES: 'RUS, jpn' }, ['rus', 'jpn']],
  [{ LANG: 'de_DE.UTF-8', REPRISE_OCR_LANGUAGES: 'eng' }, undefined],
])('%o adds %o', (env, names) => {
  expect(languagesOf(env)?.names).toEqual(names);
});

test('a language with no data is refused by name', () => {
  expect(() => languagesOf({ REPRISE_OCR_LANGUAGES: 'rus,german' })).toThrow('no data for "german"');
});

test('only the scripts of the chosen languages count as readable', () => {
  const readable = (names?: string) =>
    ['Save', 'Сорт', 'ファイル名'].filter(createVision(languagesOf({ REPRISE_OCR_LANGUAGES: names })).canRead);
  expect(readable()).toEqual(['Save']);
  expect(readable('rus')).toEqual(['Save', 'Сорт']);
  expect(readable('jpn')).toEqual(['Save', 'ファイル名']);
});

test('letters of one shape are the same, and the marks of kana are no accents', () => {
  expect(fold('Сорт')).toBe(fold('Copt'));
  expect(fold('バス')).not.toBe(fold('パス'));
});
