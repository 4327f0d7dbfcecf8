import { expect, test } from 'vitest';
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
