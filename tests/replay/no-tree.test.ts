import { expect, onTestFinished, test } from 'vitest';
import { startProduct } from '../support/product.ts';
import { until } from '../support/wait.ts';
import { descriptions, expectFailed, expectPassed, useStage } from './stage.ts';

const stage = useStage();

const ORDERS = `import pathlib, sys, tkinter as tk
root = tk.Tk(className='Orders'); root.title('Orders'); root.option_add('*Font', '{DejaVu Sans} 11')
tk.Label(text='Article').place(x=20, y=22)
article = tk.Entry(); article.place(x=100, y=20, width=200, height=26)
status = tk.Label(); status.place(x=20, y=130)
def answer():
    status.configure(text=sys.argv[1].replace('%', article.get())); root.update()
    (pathlib.Path.home() / '..' / 'answered').write_text('yes')
tk.Button(text='Send order', command=lambda: root.after(500, answer)).place(x=100, y=70, width=120, height=30)
root.mainloop()`;

test('the message that a Tk window came to show is learned, and a refusal fails the run', async () => {
  const { desktop, product, person } = stage;
  const open = async (message: string) => {
    await desktop.closeApps();
    return (await desktop.open('/usr/bin/python3', ['-c', ORDERS, message], /^Orders/, [200, 200, 400, 200])).box;
  };
  const box = await open('Ordered % as number 41.');
  const task = await product.learn(
    async () => {
      await person.click({ x: box.x + 200, y: box.y + 33 });
      await person.type('paper');
      await person.click({ x: box.x + 160, y: box.y + 85 });
      await until('the answer', () => desktop.read('../answered'));
    },
    { params: { article: 'paper' } },
  );
  expect(task.steps.at(-1), descriptions(task).join('\n')).toMatchObject({
    appears: 'Ordered {{article}} as number #.',
  });

  await open('Ordered % as number 42.');
  expectPassed(await product.play(task, { params: { article: 'toner' } }));
  await open('There is no % in stock.');
  const refused = await product.play(task, { params: { article: 'toner' }, stepTimeoutMs: 5000 });
  expectFailed(refused, 'expectation_failed');
  expect(refused.error.message).toContain('no toner in stock');
});

const PAYMENTS = `import pathlib, sys, tkinter as tk
from tkinter import messagebox
root = tk.Tk(className='Payments'); root.title('Payments'); root.option_add('*Font', '{DejaVu Sans} 11')
status = tk.Label(); status.place(x=20, y=130)
def pay():
    if messagebox.askyesno('Confirm', 'Pay invoice ' + sys.argv[1] + ' now?'):
        status.configure(text='The invoice was paid.'); root.update()
        (pathlib.Path.home() / '..' / 'paid').write_text(sys.argv[1])
tk.Button(text='Pay next', command=pay).place(x=100, y=70, width=120, height=30)
root.mainloop()`;

test("a Tk dialog's question is checked before it is answered, and the message behind it is learned", async () => {
  const { desktop, product, person } = stage;
  const open = async (invoice: string) => {
    await desktop.closeApps();
    return (await desktop.open('/usr/bin/python3', ['-c', PAYMENTS, invoice], /^Payments/, [200, 200, 400, 200])).box;
  };
  const box = await open('Birch 1002');
  const task = await product.learn(async () => {
    await person.click({ x: box.x + 160, y: box.y + 85 });
    const dialog = (await desktop.place(/^Confirm/)).box;
    await person.moveTo({ x: dialog.x + 20, y: dialog.y + 20 });
    await person.press('Return');
    await until('the payment', () => desktop.read('../paid'));
  });
  expect(
    task.steps.filter(({ learned }) => learned),
    descriptions(task).join('\n'),
  ).toMatchObject([{ text: 'Pay invoice Birch 1002 now?' }, { appears: 'The invoice was paid.' }]);
  await open('Birch 1002');
  expectPassed(await product.play(task));
  await open('Cedar 1003');
  expectFailed(await product.play(task, { stepTimeoutMs: 5000 }), 'expectation_failed');
  expect(desktop.read('../paid')).toBe('Birch 1002');
});

const COLOURS = `import pathlib, sys, tkinter as tk
root = tk.Tk(className='Colours'); root.title('Colours'); root.option_add('*Font', '{DejaVu Sans} 12')
for i, name in enumerate(sys.argv[1:]):
    choose = lambda name=name: (pathlib.Path.home() / '..' / 'colour').write_text(name)
    tk.Button(text=name, command=choose).place(x=20, y=20 + 50 * i, width=160, height=34)
root.mainloop()`;

test('with its language set, a button in Cyrillic letters is chosen by a parameter', async () => {
  const { desktop, person } = stage;
  const product = await startProduct(desktop, { REPRISE_OCR_LANGUAGES: 'rus' });
  onTestFinished(() => product.stop());
  const open = (...names: string[]) =>
    desktop.open('/usr/bin/python3', ['-c', COLOURS, ...names], /^Colours/, [200, 200, 300, 200]);
  const { box } = await open('Красный', 'Зелёный', 'Жёлтый');
  const task = await product.learn(() => person.click({ x: box.x + 100, y: box.y + 37 }), {
    params: { colour: 'Красный' },
  });
  await desktop.closeApps();
  await open('Жёлтый', 'Красный', 'Зелёный');
  expectPassed(await product.play(task, { params: { colour: 'Зелёный' } }));
  await until('the choice', () => desktop.read('../colour') === 'Зелёный');
});

const SKETCH = `import pathlib, tkinter as tk
root = tk.Tk(className='Sketch'); root.title('Sketch'); root.option_add('*Font', '{DejaVu Sans} 11')
sheet = tk.Canvas(background='white', highlightthickness=0); sheet.place(x=0, y=0, width=400, height=300)
for y in range(90, 300, 20): sheet.create_line(0, y, 400, y, fill='#88aaff')
sheet.create_text(250, 70, text='Meeting notes')
sheet.bind('<Button-1>', lambda it: (pathlib.Path.home() / '../pressed').write_text(f'{it.x},{it.y}'))
tool = tk.Button(text='Pen', command=lambda: root.title('Sketch with the pen')); tool.place(x=20, y=10)
tip = tk.Label(text='Draws a line', background='black', foreground='white')
tool.bind('<Enter>', lambda _: tip.place(x=90, y=20)); tool.bind('<Leave>', lambda _: tip.place_forget())
root.mainloop()`;

test("a spot is found although the last button's tooltip lies over its surroundings", async () => {
  const { desktop, product, person } = stage;
  const open = async () => {
    await desktop.closeApps();
    desktop.write('../pressed', '');
    return (await desktop.open('/usr/bin/python3', ['-c', SKETCH], /^Sketch/, [200, 200, 400, 300])).box;
  };
  const { x, y } = await open();
  const task = await product.learn(async () => {
    await person.click({ x: x + 45, y: y + 25 });
    await person.click({ x: x + 200, y: y + 200 });
    await person.press('Escape');
  });
  expect(task.steps[2].target.area).toBe('spot');
  await open();
  expectPassed(await product.play(task, { stepTimeoutMs: 8000 }));
  await expect.poll(() => desktop.read('../pressed')).toBe('200,200');
});
