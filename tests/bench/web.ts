// A recorded web form, beside a Playwright script on the same open browser.
import { startSite } from '../support/site.ts';
import { sleep } from '../support/wait.ts';
import { openBrowser } from './browser.ts';
import { sideBySide, timed, timeRun, within } from './measure.ts';

const FORM = `<form method="post" autocomplete="off"><p><label>Name <input name="name"></label><p><label>Email <input name="email"></label>
  <p><label>Delivery <select name="by"><option>Post<option>Express</select></label><p><label><input type="checkbox" name="gift"> Gift</label>
  <p><button>Order</button></form>`;
const POSTED = JSON.stringify([{ name: 'Test Person', email: 'person@example.test', by: 'Express', gift: 'on' }]);

export async function web({ desktop, product, person }) {
  const site = await startSite();
  site.pages['/'] = ['Shop', FORM];
  const { browser, page } = await openBrowser(desktop, site.url, /^Shop/);
  const task = await product.learn(async () => {
    await person.click({ role: 'entry', name: 'Name' });
    await person.type('Test Person');
    await person.click({ role: 'entry', name: 'Email' });
    await person.type('person@example.test');
    await person.click({ role: 'combo box' });
    await person.click({ name: 'Express' });
    await person.click({ role: 'check box' });
    await person.click({ role: 'push button', name: 'Order' });
  });

  const checked = (work: () => Promise<number>) => async () => {
    await page.goto(site.url);
    await sleep(700);
    site.posts.length = 0;
    const ms = await work();
    if (JSON.stringify(site.posts) !== POSTED) throw new Error(`The form was posted as ${JSON.stringify(site.posts)}`);
    return ms;
  };
  const script = async () => {
    await page.getByRole('textbox', { name: 'Name' }).click();
    await page.getByRole('textbox', { name: 'Name' }).fill('Test Person');
    await page.getByRole('textbox', { name: 'Email' }).click();
    await page.getByRole('textbox', { name: 'Email' }).fill('person@example.test');
    await page.getByRole('combobox', { name: 'Delivery' }).selectOption('Express');
    await page.getByRole('checkbox', { name: 'Gift' }).check();
    await page.getByRole('button', { name: 'Order' }).click();
    await page.getByRole('heading', { name: 'Received' }).waitFor();
  };
  try {
    const times = await sideBySide({
      ours: checked(() => timeRun(product, task)),
      playwright: checked(() => timed(script)),
    });
    return [within(`A recorded web form, ${task.steps.length} steps`, times.ours, 'Playwright', times.playwright, 1.5)];
  } finally {
    await browser.close();
    site.close();
  }
}
