// Values that are set by gesture, in real toolkits.
import { expect, test } from 'vitest';
import { until } from '../support/wait.ts';
import { descriptions, expectFailed, expectPassed, openChromium, useStage, visit } from './stage.ts';

const stage = useStage();

const PRINT = `import gi, pathlib, sys
gi.require_version('Gtk', '3.0')
from gi.repository import Gtk
copies = Gtk.SpinButton.new_with_range(1, 20, 1); copies.set_value(int(sys.argv[1]))
size = Gtk.Scale.new_with_range(Gtk.Orientation.HORIZONTAL, 0, 400, 5); size.set_value(int(sys.argv[2])); size.set_hexpand(True)
button = Gtk.Button(label='Print')
button.connect('clicked', lambda _: (pathlib.Path.home() / '..' / 'printed').write_text('%d %d' % (copies.get_value(), size.get_value())))
grid = Gtk.Grid(row_spacing=12, column_spacing=12, border_width=12)
for row, widgets in enumerate([(Gtk.Label(label='Copies'), copies), (Gtk.Label(label='Size'), size), (button,)]):
    for column, widget in enumerate(widgets): grid.attach(widget, column, row, 1, 1)
window = Gtk.Window(title='Printer'); window.add(grid); window.show_all(); Gtk.main()`;

test('a spin button and a slider reach their values from other ones, and a value out of range fails the run', async () => {
  const { desktop, product, person } = stage;
  const open = async (...values: string[]) => {
    await desktop.closeApps();
    await desktop.open('/usr/bin/python3', ['-c', PRINT, ...values], /^Printer/, [200, 200, 500, 200]);
    return person.see({ role: 'spin button' });
  };
  const spin = await open('1', '100');
  const plus = { x: spin.x + spin.width - 12, y: spin.y + spin.height / 2 };
  const slider = await person.see({ role: 'slider' });
  const task = await product.learn(
    async () => {
      for (const _ of [2, 3]) await person.click(plus);
      await person.click({ x: slider.x + slider.width / 2, y: slider.y + slider.height - 14 });
      await person.press('End');
      await person.press('Left');
      await person.click({ name: 'Print' });
    },
    { params: { copies: '3', size: '395' } },
  );
  expect(descriptions(task).slice(1, 3)).toEqual([
    'Set the "Copies" spin button to "{{copies}}"',
    'Set the "Size" slider to "{{size}}"',
  ]);

  await open('7', '300');
  expectPassed(await product.play(task, { params: { copies: '12', size: '138' } }));
  await until('the print', () => desktop.read('../printed') === '12 138');
  const refused = await product.play(task, { params: { copies: '25' }, stepTimeoutMs: 2000 });
  expectFailed(refused, 'invalid_param');
  expect(refused.error.message).toContain('it goes from 1 to 20');
  await person.see({ role: 'spin button', text: '12' });
});

const BOOKING = `<form method="post" autocomplete="off">
  <p><label>Town <input name="town" oninput="suggest(this.value)"></label></p><div id="towns"></div>
  <p><label>Guests <input name="guests" type="range" max="9" value="1"></label></p>
  <p><label>Day <input name="day" onfocus="days.hidden = false"></label></p>
  <p id="days" hidden><button type="button" onclick="month++">Next month</button>
    <button type="button" onclick="day.value = '2027-0' + month + '-18'; days.hidden = true">18</button></p>
  <input type="hidden" name="picked"><button>Book</button></form>
  <script>
    var month = 3;
    function suggest(text) {
      towns.replaceChildren(...['Bergen', 'Berlin', 'Oslo'].filter((it) => it.startsWith(text)).map((it) =>
        Object.assign(document.createElement('button'), { type: 'button', textContent: it, onclick() {
          this.form.town.value = this.form.picked.value = it;
          towns.replaceChildren();
        } })));
    }
  </script>`;

test("a page's suggestion, slider and picked date can be parameters", async () => {
  const { desktop, product, person, site } = stage;
  site.pages['/'] = ['Booking', BOOKING];
  await openChromium(stage, 'Booking');
  const task = await product.learn(
    async () => {
      await person.click({ role: 'entry', name: 'Town' });
      await person.type('Ber');
      await person.click({ role: 'push button', name: 'Bergen' });
      const { x, y, width, height } = await person.see({ role: 'slider' });
      await person.click({ x: x + width - 3, y: y + height / 2 });
      await person.click({ role: 'entry', name: 'Day' });
      for (const name of ['Next month', '18', 'Book']) await person.click({ role: 'push button', name });
      await desktop.window(/^Received/);
    },
    { params: { town: 'Bergen', guests: '9', day: '2027-04-18' } },
  );
  await visit(stage, ['Booking', BOOKING]);
  const params = { town: 'Oslo', guests: '4', day: '2028-11-02' };
  expectPassed(await product.play(task, { params }));
  expect(site.posts.at(-1), descriptions(task).join('\n')).toEqual({ ...params, picked: 'Oslo' });
});
