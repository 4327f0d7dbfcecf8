import { expect, test } from 'vitest';
import { Progress } from '../../src/progress.ts';
import { readPixels } from '../../src/replay/read-text.ts';
import { isReadable } from '../../src/text/ocr.ts';
import { showsText } from '../../src/vision/shows-text.ts';

const line = (text, sure = true) => ({ text, sure, box: { x: 0, y: 0, width: 200, height: 12 } });
const reading = (lines, complete = true) => ({ canRead: isReadable, readText: async () => ({ lines, complete }) });

test.each([
  ['yes', 'the words were read', 'Saved', reading([line('Saved today')], false)],
  ['no', 'every line was read with confidence', 'Saved', reading([line('Ready')])],
  ['unknown', 'the deadline came first', 'Saved', reading([line('Ready')], false)],
  ['unknown', 'a line could not be read', 'Saved', reading([line('Ready'), line('', false)])],
  ['unknown', 'the words are in another script', '已保存', reading([line('Ready')])],
  ['unknown', 'only a space or an accent differs', 'Déjà vu', reading([line('Dejavu')])],
])('it is "%s" when %s', async (answer, _, text, vision) => {
  expect(await showsText(new Progress(1000), vision, undefined, text)).toMatchObject({ answer });
});

test('half a text is not read out', async () => {
  const run = { vision: reading([line('1 2')], false), desktop: { display: { screen: { capture: async () => {} } } } };
  expect(await readPixels(new Progress(1000), run, line('').box)).toMatchObject({ kind: 'unknown' });
});
