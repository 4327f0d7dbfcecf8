import { expect, test } from 'vitest';
import { Progress } from '../../src/progress.ts';
import { guardKeys } from '../../src/replay/run-input.ts';
import { lastOutput, outputAfter, shellComplaint } from '../../src/text/shell-output.ts';
import { FakeDesktop } from '../fake/desktop.ts';
import { inputsOn, play } from '../fake/play.ts';
import { field, widget } from '../fake/widgets.ts';

test('no key of a run reaches a window that has taken the focus', async () => {
  const desktop = new FakeDesktop();
  const main = desktop.show('Main', [field('Name')]);
  desktop.show('Chat', [field('Message')]);
  const input = guardKeys(await desktop.display.openInput());
  const progress = Progress.on(desktop.clock, 1000);
  await expect(input.press(progress, main.info, 'ctrl+a')).rejects.toThrow(/"Chat" took the focus/);
  await expect(input.type(progress, main.info, 'Ada')).rejects.toThrow(/"Chat" took the focus/);
  expect(inputsOn(desktop)).toEqual([]);
});

test('arrow keys whose choice was never seen do not pick from a list', async () => {
  const playIn = async (focused) => {
    const desktop = new FakeDesktop();
    desktop.show('Main', [focused]);
    const { code } = await play(desktop, [{ action: 'key', keys: 'Down', effect: { unseenChoice: true } }]);
    return [code, inputsOn(desktop).length];
  };
  expect(await playIn(widget('list item', 'Pears', { is: { focused: true } }))).toEqual(['target_ambiguous', 0]);
  expect(await playIn(field('Note', '', { is: { focused: true } }))).toEqual([undefined, 1]);
});

test('an app that runs a terminal and shows no tree gets no value that a shell could run', async () => {
  const type = async (word: string, target?) => {
    const desktop = new FakeDesktop();
    const pane = field('Pane');
    Object.assign(desktop.show('Studio', [pane]), { showsTree: false, focus: pane });
    desktop.apps.terminalSessions = () => [{ tty: '/dev/pts/9', program: 'bash', idle: true }];
    const steps = [{ action: 'type', text: 'echo {{word}}', target }];
    const { code } = await play(desktop, { name: 'Echo', params: { word: {} }, steps }, { params: { word } });
    return [code, ...desktop.received.map(({ input }) => input)];
  };
  expect(await type('a; reboot')).toEqual(['invalid_param']);
  expect(await type('plain')).toEqual([undefined, 'echo plain']);
  expect(await type('a; reboot', { role: 'terminal', program: 'bash' })).toEqual([undefined, "echo 'a; reboot'"]);
});

test.each([
  ['bash: tuch: command not found', true],
  ['-bash: cd: papers: Datei oder Verzeichnis nicht gefunden', true],
  ['zsh: permission denied: ./run', true],
  ['sh: 1: tuch: not found', true],
  ["Command 'tuch' not found, did you mean:", true],
  ['bash: warning: setlocale: LC_ALL: cannot change locale', false],
  ['ssh: connect to host', false],
  ['$ echo bash: done', false],
])('whether "%s" is a complaint of the shell', (line, expected) => {
  expect(shellComplaint([line]) !== undefined).toBe(expected);
});

test("only the output of the last command counts, and only once the shell's prompt is back", () => {
  const earlier = 'me:~$ tuch\nbash: tuch: command not found\n';
  expect(outputAfter('me:~$ ls', `${earlier}me:~$ ls\n`)).toBeUndefined();
  expect(outputAfter('me:~$ ls', `${earlier}me:~$ ls\nnotes\nme:~$ `)).toEqual(['notes']);
  expect(lastOutput(`${earlier}me:~$ cd /tmp\nme:/tmp$ `)).toEqual([]);
  expect(lastOutput(`${earlier}me:~$ `)).toEqual(['bash: tuch: command not found']);
});

test.each([
  ['a plain pane', 'qterminal', 'filler', [], [undefined, 'make']],
  ['its search field', 'qterminal', 'text', [], ['wrong_field']],
  ['a pane beside it', 'qterminal', 'filler', [widget('terminal')], ['wrong_field']],
  ['a pane of another kind of app', 'Studio', 'filler', [], ['wrong_field']],
])('keys for a terminal while the focus is on %s', async (_, kind, role, others, expected) => {
  const desktop = new FakeDesktop();
  const focus = widget(role);
  Object.assign(desktop.show('Shell', [focus, ...others], { class: kind }), { focus });
  const target = { role: 'terminal', ancestors: [{ role: 'frame' }] };
  const { code } = await play(desktop, [{ action: 'type', text: 'make', target, effect: {} }]);
  expect([code, ...desktop.received.map(({ input }) => input)]).toEqual(expected);
});

test.each(['icon', 'list item'])(
  "a key after a click on a file's %s waits until its commands are enabled",
  async (role) => {
    const desktop = new FakeDesktop();
    let renamed = false;
    const enableRename = () => Object.assign(window.shortcuts, { F2: () => (renamed = true) });
    const file = widget(role, 'notes.txt');
    const window = desktop.show('Files', [file]);
    file.onPress = () => {
      window.setFocus(file);
      desktop.clock.after(300, enableRename);
    };
    const target = { role, name: 'notes.txt' };
    await play(desktop, [
      { action: 'click', target, effect: {} },
      { action: 'key', keys: 'F2', effect: {} },
    ]);
    expect(renamed).toBe(true);
  },
);
