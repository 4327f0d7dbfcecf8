// Typing that a shell runs, and typing that is hidden, where the window's class or the field's role does not say so.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { until } from '../support/wait.ts';
import { expectFailed, expectPassed, handWritten, openChromium, storedAnywhere, useStage } from './stage.ts';

const stage = useStage();
const typedIn = (task) => task.steps.filter((step) => step.action === 'type').map((step) => step.text);

test("in an editor's terminal pane, a parameter stays one argument and a hidden answer is a secret", async () => {
  const { desktop, product, person } = stage;
  desktop.write('.bashrc', "PS1='$ '");
  desktop.write('ask', 'stty -echo; printf "Say it: "; read -r word; stty echo; printf "%s|" "$word" "$@" > answer');
  const panes = ['status', 'compiler', 'messages', 'scribble'].map((pane) => `msgwin_${pane}_visible=false`);
  desktop.write(
    'geany/geany.conf',
    [
      '[geany]',
      'msgwindow_position=250',
      ...panes,
      '[VTE]',
      'load_vte=true',
      'shell=/bin/bash',
      `last_dir=${desktop.home}`,
    ].join('\n'),
  );
  await desktop.open('geany', ['-i', '-c', join(desktop.home, 'geany')], /Geany/, [60, 40, 1000, 700]);
  const pane = await person.see({ role: 'terminal', text: /\$ / });
  const task = await product.learn(
    async () => {
      await person.click(pane);
      await person.type('sh ask crate');
      await person.press('Return');
      await person.see({ role: 'terminal', text: /Say it: / });
      await person.type('r5m1v8kkd');
      await person.press('Return');
      await until('the answer', () => desktop.read('answer'));
    },
    { params: { thing: 'crate' } },
  );
  expect(storedAnywhere(stage, 'r5m1v8kkd')).toEqual([]);
  expectPassed(await product.play(task, { params: { thing: 'a; touch planted', password: 'two words' } }));
  expect(desktop.read('answer')).toBe('two words|a; touch planted|');
  expect(existsSync(join(desktop.home, 'planted'))).toBe(false);
});

test.each([
  ['xfce4-terminal', ['--disable-server']],
  ['xterm', ['-fa', 'DejaVu Sans Mono', '-fs', '11']],
  ['xterm', []],
])('a command that the shell in %s %j cannot run fails the run', async (app, args) => {
  const steps = [
    { action: 'window', app, args },
    { action: 'type', text: '{{program}} made' },
    { action: 'key', keys: 'Return' },
  ];
  const task = await handWritten(stage, steps, { program: {} });
  const run = await stage.product.play(task, { params: { program: 'tuch' } });
  expectFailed(run, 'app_complained');
  expect(run.error.message).toMatch(/shell could not run/);
  expectPassed(await stage.product.play(task, { params: { program: 'touch' } }));
});

test("a whole command line is a raw parameter, and the demonstration's own slip is no failure", async () => {
  const { desktop, product, person } = stage;
  await desktop.open('xfce4-terminal', ['--disable-server'], /^Terminal/);
  await person.see({ role: 'terminal', text: /[$#] / });
  const task = await product.learn(
    async () => {
      await person.type('ehco');
      await person.press('Return');
      await person.see({ role: 'terminal', text: /not found/ });
      await person.type('echo one > said');
      await person.press('Return');
      await until('the file', () => desktop.read('said'));
    },
    { params: { command: 'echo one > said' } },
  );
  expect(task.params.command.raw).toBe(true);
  expectPassed(await product.play(task, { params: { command: 'echo two > said' } }));
  expect(desktop.read('said')).toBe('two\n');
});

test('in GTK 4, a field that shows bullets is a secret and its neighbour is none', async () => {
  const { desktop, product, person } = stage;
  const form = `import gi
gi.require_version('Gtk', '4.0')
from gi.repository import GLib, Gtk
Gtk.init()
box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, homogeneous=True, spacing=20)
box.append(Gtk.Entry(placeholder_text='User'))
box.append(Gtk.Entry(visibility=False, placeholder_text='Your secret words'))
Gtk.Window(title='Gate', child=box).present()
GLib.MainLoop().run()`;
  const { box } = await desktop.open('/usr/bin/python3', ['-c', form], /^Gate/, [200, 200, 400, 140]);
  await person.see({ role: 'text' });
  const task = await product.learn(async () => {
    await person.click({ x: box.x + 200, y: box.y + 30 });
    await person.type('cocoa.moon');
    await person.press('Tab');
    await person.type('t6b2n9ffq');
    await person.click({ x: box.x + 40, y: box.y + 110 });
    await person.press('End');
  });
  expect(typedIn(task)).toEqual(['cocoa.moon', '{{password}}']);
  expect(storedAnywhere(stage, 'n9ffq')).toEqual([]);
});

test('on a canvas, typing that shows as bullets or not at all is a secret, and the task says when that was a guess', async () => {
  const { product, person, site } = stage;
  site.pages['/'] = [
    'Pad',
    `<script>function draw(canvas, key, show) {
      if (key.length > 1) return;
      const pen = Object.assign(canvas.getContext('2d'), { font: '20px sans-serif' });
      pen.clearRect(0, 0, 300, 60);
      pen.fillText(show((canvas.typed = (canvas.typed ?? '') + key)), 10, 35);
    }</script>${['t => t', "t => '•'.repeat(t.length)", "t => ''"]
      .map((show) => `<p><canvas tabindex="0" height="60" onkeydown="draw(this, event.key, ${show})"></canvas>`)
      .join('')}`,
  ];
  await openChromium(stage, 'Pad');
  const task = await product.learn(async () => {
    for (const text of ['lantern', 'g3h7c1wwp', 'y8d4s2jjm']) {
      await person.press('Tab');
      await person.look();
      await person.type(text);
    }
  });
  expect(typedIn(task)).toEqual(['lantern', '{{password}}', '{{password2}}']);
  expect(task.warnings.filter((it) => it.includes('may be a password'))).toHaveLength(1);
  expect([...storedAnywhere(stage, 'g3h7c1wwp'), ...storedAnywhere(stage, 'y8d4s2jjm')]).toEqual([]);
});
