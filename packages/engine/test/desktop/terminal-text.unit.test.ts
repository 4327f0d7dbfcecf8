import { expect, test } from 'vitest';
import { AtspiElement } from '../../src/desktop/atspi/element.ts';
import { qt } from '../../src/desktop/atspi/quirks/qt.ts';
import { ROLES } from '../../src/desktop/tree/roles.ts';
import { caretLine } from '../../src/desktop/tree/terminal-line.ts';

test("the line break that Konsole adds after the caret's line does not hide the prompt", async () => {
  const properties = { CaretOffset: 133, CharacterCount: 4875 };
  const answers = {
    GetRole: () => ROLES.indexOf('terminal'),
    Get: (_, name) => ({ value: properties[name] }),
    GetText: (from) => (from ? '\n\n' : 'hello\nada:~$ \n'),
  };
  const call = async (_ref, _interface, member, _signature, body = []) => [answers[member](...body)];
  const terminal = new AtspiElement([':1.2', '/terminal'], { call, quirks: qt.quirks, roles: new Map() });
  expect(await caretLine(terminal)).toEqual({ before: 'ada:~$ ', after: '' });
});
