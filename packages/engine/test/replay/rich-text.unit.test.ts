import { expect, test } from 'vitest';
import { demonstrate } from '../fake/demonstrate.ts';
import { FakeDesktop } from '../fake/desktop.ts';
import { showPage } from '../fake/page.ts';
import { inputsOn, play } from '../fake/play.ts';
import { widget } from '../fake/widgets.ts';

const MARK = '\uFFFC';
const is = () => ({ editable: true });

/** A page whose editor types in bold, and gets the focus some time after a click unless the caret is set elsewhere. */
function editor({ focusAfterMs = 0, losesKeys = false } = {}) {
  const desktop = new FakeDesktop();
  const bold = widget('static', '', { text: '', is: is() });
  const paragraph = widget('paragraph', '', { text: '\n', selection: [0, 0], is: is() });
  const area = widget('section', '', { text: MARK, children: [paragraph], attributes: { tag: 'div' }, is: is() });
  const footer = widget('paragraph', '', { text: 'Imprint' });
  const { window, page } = showPage(desktop, 'http://shop.test/', [area, footer]);
  window.focus = page;
  paragraph.onPress = () => desktop.clock.after(focusAfterMs, () => footer.selection || window.setFocus(area));
  window.type = (text) => {
    desktop.received.push({ input: text });
    if (window.focus === area && !losesKeys)
      Object.assign(paragraph, { text: MARK, children: [Object.assign(bold, { text })] });
    // Something else in the page changes meanwhile, which must not pass for the typing.
    footer.name = 'Saved as a draft';
    window.repaint();
  };
  return { desktop, paragraph, bold };
}

function recordedTask() {
  const { desktop, paragraph } = editor();
  return demonstrate(desktop, (person) => person.click(paragraph).then(() => person.type('Office closed')));
}

test('text in a rich-text area is read back from its paragraphs and bold runs', async () => {
  const task = await recordedTask();
  expect(task.steps.at(-1).effect.value).toBe(true);
  expect((await play(editor().desktop, task)).steps.at(-1).proof).toBe('state');
  expect((await play(editor({ losesKeys: true }).desktop, task, { stepTimeoutMs: 4000 })).code).toBe('no_effect');
});

test('a page that is slow to tell of the focus does not have its own caret moved', async () => {
  const { desktop, bold } = editor({ focusAfterMs: 400 });
  expect([(await play(desktop, await recordedTask())).error, bold.text]).toEqual([null, 'Office closed']);
});

test('text for a rich-text area is not typed while the bare page has the focus', async () => {
  const { steps } = await recordedTask();
  const { desktop } = editor();
  const { code } = await play(desktop, [steps[0], steps.at(-1)], { stepTimeoutMs: 4000 });
  expect([code, inputsOn(desktop)]).toEqual(['wrong_field', []]);
});
