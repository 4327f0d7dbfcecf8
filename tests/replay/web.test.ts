import { expect, onTestFinished, test } from 'vitest';
import { descriptions, expectFailed, expectPassed, handWritten, openChromium, useStage, visit } from './stage.ts';

const stage = useStage();
const BRIEF = { stepTimeoutMs: 3000 };
const browser = { action: 'window', app: 'chromium' };

async function show(title: string, body: string) {
  const { site, person, desktop } = stage;
  site.pages['/'] = [title, body];
  if (!(await desktop.windows()).length) return openChromium(stage, title);
  await person.press('ctrl+l');
  await desktop.run('xdotool', 'type', '--delay', '2', `${site.url}/`);
  await person.press('Delete', 'Return');
  await person.see({ role: 'heading', name: title });
}

const table = (names: string[], without = '') =>
  `<form method="post"><table>${names.map((it) => `<tr><td>7<td>${it}<td>${it === without ? 'Paid' : `<button name="who" value="${it}">Pay</button>`}`).join('')}</table></form>`;
const cards = (names: string[], without = '') =>
  `<form method="post">${names.map((it) => `<div style="border:1px solid;margin:8px"><h3>${it}</h3><p>Due</p>${it === without ? 'Paid' : `<button name="who" value="${it}">Pay</button>`}</div>`).join('')}</form>`;

test.each([
  ['row', table],
  ['card', cards],
])('the button of the recorded %s is pressed, and never its neighbour', async (_, list) => {
  const { product, person, site } = stage;
  await show('Bills', list(['Alder', 'Birch', 'Cedar']));
  const task = await product.learn(
    async () => {
      const { y } = await person.see({ name: 'Birch' });
      await person.click((await person.look()).find((it) => it.name === 'Pay' && it.y > y - 10));
    },
    { params: { who: 'Birch' } },
  );
  expect(descriptions(task)[1]).toBe('Click the "Pay" button near "{{who}}"');

  await show('Bills', list([...Array.from({ length: 40 }, (_, i) => `Elm ${i}`), 'Cedar', 'Birch']));
  expectPassed(await product.play(task, { params: { who: 'Cedar' } }));

  await show('Bills', list(['Birch', 'Birche'], 'Birch'));
  const gone = await product.play(task, BRIEF);
  expectFailed(gone, 'target_not_found');
  expect(gone.steps[1].candidates[0].near).toContain('Birche');

  await show('Bills', list(['Birch', 'Birch']));
  expectFailed(await product.play(task, BRIEF), 'target_ambiguous');
  expect(site.posts).toEqual([{ who: 'Birch' }, { who: 'Cedar' }]);
});

test('an option of a list that slides open after a pause is pressed only once it has arrived', async () => {
  const { product, person, site } = stage;
  const picker = (animation: string) =>
    `<style>@keyframes open{from{opacity:0;transform:scaleY(.9)}} #list{animation:${animation};transform-origin:top} #list button{display:block;height:40px}</style>
    <button aria-expanded="false" onclick="list.hidden = false; this.ariaExpanded = true">Size</button>
    <form id="list" method="post" hidden onclick="moving.value = this.getAnimations().length">
    <input type="hidden" id="moving" name="moving">${['Small', 'Large'].map((it) => `<button name="size" value="${it}">${it}</button>`).join('')}</form>`;
  await show('Sizes', picker('none'));
  const task = await product.learn(async () => {
    await person.click({ name: 'Size' });
    await person.click({ name: 'Large' });
  });

  await show('Sizes', picker('open .1s .9s backwards'));
  expectPassed(await product.play(task));
  expect(site.posts).toEqual(Array(2).fill({ moving: '0', size: 'Large' }));
});

test('the address bar becomes Ctrl+L, and a menu that opens on hover is opened again', async () => {
  const { product, person, site, desktop } = stage;
  site.pages['/menu'] = [
    'Menu',
    `<style>li ul{display:none;position:absolute;margin:0;padding:8px}li:hover ul{display:block}li{width:120px;list-style:none}</style>
    <form method="post"><ul><li>Export<ul><li><button name="as" value="csv">As CSV</button></ul></ul></form>`,
  ];
  await show('Start', '');
  const task = await product.learn(async () => {
    await person.click({ role: 'entry', name: /^Address/ });
    await person.type(`${site.url}/menu`);
    await person.press('Return');
    await person.hover({ role: 'static', name: 'Export' });
    await person.click({ role: 'push button', name: 'As CSV' });
    await desktop.window(/^Received/);
  });
  expect(descriptions(task)).toMatchObject({ 1: 'Press Ctrl+L', 4: expect.stringMatching(/^Point at/) });
  await person.moveTo({ x: 900, y: 600 });
  await show('Start', '');
  expectPassed(await product.play(task));
  expect(site.posts).toEqual([{ as: 'csv' }, { as: 'csv' }]);
});

test('a button that does nothing is pressed once and fails, though a clock ticks beside it', async () => {
  const { product, person, site } = stage;
  const page = (
    answer: string,
  ) => `<p id="clock"></p><script>setInterval(() => { clock.textContent = new Date().toTimeString().slice(0, 8) }, 250)</script>
    <input aria-label="To"><br><br><button onclick="fetch('/', {method: 'POST', body: 'sent=1'}); ${answer}">Send</button><p id="out" style="margin-top:80px"></p>`;
  await show('Outbox', page("out.textContent = 'Letter 12 was sent'"));
  const task = await product.learn(async () => {
    await person.click({ role: 'entry', name: 'To' });
    await person.click({ role: 'push button', name: 'Send' });
  });
  await show('Outbox', page("out.textContent = 'Letter 345 was sent'"));
  expectPassed(await product.play(task));
  await show('Outbox', page("out.textContent = 'The outbox is full'"));
  expectFailed(await product.play(task, { stepTimeoutMs: 2000 }), 'expectation_failed');
  await show('Outbox', page(''));
  expectFailed(await product.play(task, { stepTimeoutMs: 4000 }), 'no_effect');
  const written = await handWritten(stage, [
    browser,
    { action: 'click', target: { role: 'entry', name: 'To' } },
    { action: 'click', target: { role: 'push button', name: 'Send' } },
  ]);
  expectFailed(await product.play(written, BRIEF), 'no_effect');
  expect(site.posts).toHaveLength(5);
});

test('values are read, used and expected; an optional step is skipped; a covered button is not pressed', async () => {
  const { product, site } = stage;
  await show(
    'Order',
    `<table><tr><th>Code<td>ZQ-17</table><form method="post"><label>Copy <input name="copy"></label>
    <label><input type="checkbox" name="rush"> Rush</label><button>Save</button></form>
    <div style="position:relative;margin-top:30px"><button form="f">Hidden</button><div role="dialog" aria-label="Veil" style="position:absolute;inset:0;background:#ccc"></div></div>`,
  );
  const covered = await handWritten(stage, [browser, { action: 'click', target: { role: 'button', name: 'Hidden' } }]);
  expectFailed(await product.play(covered, BRIEF), 'target_not_ready');

  const task = await handWritten(stage, [
    browser,
    { action: 'click', target: { role: 'push button', name: 'Accept cookies' }, optional: true },
    { action: 'read', target: { role: 'table cell', label: 'Code', byLabel: true }, as: 'code' },
    { action: 'type', text: 'was {{code}}', target: { role: 'entry', name: 'Copy' } },
    { action: 'click', target: { role: 'check box', name: 'Rush' } },
    { action: 'expect', target: { role: 'check box', name: 'Rush' }, state: { checked: true } },
    { action: 'expect', target: { role: 'entry', name: 'Copy' }, equals: 'was ZQ-17' },
    { action: 'click', target: { role: 'push button', name: 'Save' } },
    { action: 'expect', window: { title: 'Received' } },
    { action: 'expect', text: 'Thank you' },
    { action: 'expect', text: 'Error', absent: true },
  ]);
  const run = await product.play(task);
  expectPassed(run);
  expect(run).toMatchObject({ outputs: { code: 'ZQ-17' }, proof: 'state', steps: { 1: { status: 'skipped' } } });
  expect(site.posts).toEqual([{ copy: 'was ZQ-17', rush: 'on' }]);
  expectFailed(
    await product.play(await handWritten(stage, [browser, { action: 'expect', text: 'Refused' }]), {
      stepTimeoutMs: 500,
    }),
    'expectation_failed',
  );
});

test('an option far down a list is scrolled to, and a dialog in the page is named', async () => {
  const { product, person, site } = stage;
  const options = Array.from({ length: 120 }, (_, i) => `<option>Town ${i}`).join('');
  const form = `<form method="post"><label>Town <select name="town">${options}</select></label><button>Go</button></form>`;
  await show('Towns', form);
  const { recordingId } = await product.learn(async () => {
    await person.click({ role: 'combo box' });
    const first = await person.see({ name: 'Town 3' });
    await person.scroll(first, 'down', 3);
    await person.click(first);
    await person.click({ role: 'push button', name: 'Go' });
  });
  const [{ town }] = site.posts;
  expect(town).not.toBe('Town 3');
  const task = await product.must(201, 'POST', `/recordings/${recordingId}/analyze`, {
    name: 'Town',
    params: { town },
  });
  await show('Towns', form);
  expectPassed(await product.play(task, { params: { town: 'Town 101' } }));

  await show(
    'Towns',
    `${form}<dialog id="ad" aria-label="Special offer"><button>Go</button></dialog><script>setTimeout(() => ad.showModal(), 2500)</script>`,
  );
  await person.see({ role: 'dialog' });
  const run = await product.play(task, BRIEF);
  expectFailed(run, 'unexpected_dialog');
  expect(run.error.message).toContain('Special offer');
  expect(site.posts).toEqual([{ town }, { town: 'Town 101' }]);
});

test('at a display scale of 125 %, the recorded button of a list is pressed', async () => {
  const { desktop, product, person, site } = stage;
  const buttons = ['Alder', 'Birch', 'Cedar'].map(
    (it) => `<button name="who" value="${it}" style="width:100%">Pay ${it}</button>`,
  );
  const list = `<form method="post">${buttons.join('')}</form>`;
  await show('Bills', list);
  const task = await product.learn(() => person.click({ role: 'push button', name: 'Pay Birch' }));
  await desktop.closeApps();
  await desktop.run('xprop', '-root', '-format', 'RESOURCE_MANAGER', '8s', '-set', 'RESOURCE_MANAGER', 'Xft.dpi: 120');
  onTestFinished(() => desktop.run('xprop', '-root', '-remove', 'RESOURCE_MANAGER'));
  await show('Bills', list);
  expectPassed(await product.play(task));
  expect(site.posts).toEqual([{ who: 'Birch' }, { who: 'Birch' }]);
});

test('a nameless icon is told from its twins at another zoom, and a drawn switch is left on', async () => {
  const { product, person, site, desktop } = stage;
  const icon = (name, path) =>
    `<button name="tool" value="${name}" style="padding: 8px"><svg width="24" height="24"><path d="${path}"/></svg></button>`;
  const tools = [icon('add', 'M10 4h4v6h6v4h-6v6h-4v-6H4v-4h6z'), icon('play', 'M6 4l14 8-14 8z')];
  const page = (zoom, checked, order) => [
    'Tools',
    `<form method="post" style="zoom: ${zoom}"><h2>Player</h2>
      <div onclick="loud.ariaChecked = loud.checked = !loud.checked; this.style.background = 'navy'" style="width: 40px; height: 20px; background: teal">
        <input type="checkbox" role="switch" aria-label="Loud" name="loud" id="loud" ${checked} aria-checked="${!!checked}" style="position: absolute; width: 0; height: 0; opacity: 0; margin: 0">
      </div><p>${order.join('')}</p></form>`,
  ];
  site.pages['/'] = page(1, '', tools);
  await openChromium(stage, 'Tools');
  const heading = await person.see({ role: 'heading', name: 'Player' });
  const buttons = (await person.look()).filter((it) => it.role === 'push button' && !it.name && it.y > heading.y);
  const task = await product.learn(async () => {
    await person.click({ x: buttons[0].x + 20, y: buttons[0].y - 26 });
    await person.click(buttons[1]);
    await desktop.window(/^Received/);
  });
  await visit(stage, page(1.35, 'checked', tools.toReversed()));
  expectPassed(await product.play(task));
  expect(site.posts, descriptions(task).join('\n')).toEqual(Array(2).fill({ loud: 'on', tool: 'play' }));
});

test("a grid's cell is known by its column although handles lie between cells, and so is the editor that a click makes", async () => {
  const { product, person, site, desktop } = stage;
  const cells = (role, words) =>
    words.map((it) => `<div role="${role}" style="width: 120px">${it}</div><div tabindex="-1"></div>`).join('');
  const row = (role, words) => `<div role="row" style="display: flex">${cells(role, words)}</div>`;
  const page = (...rows) => [
    'Stock',
    `<form method="post"><div role="grid">${row('columnheader', ['Item', 'State', 'Count'])}${rows.map((it) => row('gridcell', it)).join('')}</div></form>
    <script>
      onclick = ({ target: cell }) => {
        if (cell.role !== 'gridcell') return;
        const [item, ...others] = cell.parentNode.querySelectorAll('[role]');
        cell.innerHTML = '<input name="' + item.textContent + others.indexOf(cell) + '" size="5">';
        cell.firstChild.focus();
      };
    </script>`,
  ];
  site.pages['/'] = page(['Bolts', 'Active', '10'], ['Nuts', 'Active', '30']);
  await openChromium(stage, 'Stock');
  const task = await product.learn(
    async () => {
      await person.click({ role: 'table cell', name: 'Active', near: { name: 'Nuts' } });
      await person.type('Sold');
      await person.press('Return');
      await desktop.window(/^Received/);
    },
    { params: { item: 'Nuts' } },
  );
  await visit(stage, page(['Nuts', 'Active', '30'], ['Bolts', 'Retired', '10']));
  expectPassed(await product.play(task, { params: { item: 'Bolts' } }));
  expect(site.posts).toEqual([{ Nuts0: 'Sold' }, { Bolts0: 'Sold' }]);
});

test('typing in a rich-text area is read back, so an area that drops it fails the run', async () => {
  const { product, person } = stage;
  const page = (more = '') =>
    `<div contenteditable aria-label="Notice" ${more} style="height: 120px; border: 1px solid"><p><b>Dear</b></p></div>
    <p id="keys">0</p><script>onkeydown = () => keys.textContent = 'Typing ' + performance.now()</script>`;
  await show('Notice', page());
  const task = await product.learn(async () => {
    await person.click({ role: 'section', name: 'Notice' });
    await person.type(' Office closed');
  });
  await visit(stage, ['Notice', page()]);
  expectPassed(await product.play(task));
  await visit(stage, ['Notice', page('onbeforeinput="return false"')]);
  expectFailed(await product.play(task, BRIEF), 'no_effect');
});

test('a row is scrolled into sight in the table that has the recorded title', async () => {
  const { product, person, site } = stage;
  const list = (title: string, names: string[]) =>
    `<div role="table" aria-label="${title}" style="height: 110px; overflow: auto; margin-bottom: 120px">
    <div role="row"><span role="columnheader">Item</span> <span role="columnheader">Action</span></div>
    ${names.map((it) => `<div role="row"><span role="cell">${it}</span> <span role="cell"><button name="${title}" value="${it}">Move</button></span></div>`).join('')}</div>`;
  const page = (names: string[]) => `<form method="post">${list('Chosen', names)}${list('Available', ['Lamp'])}</form>`;
  await show('Lists', page(['Lamp', 'Desk']));
  const task = await product.learn(async () => {
    await person.click((await person.look()).find(({ name }) => name === 'Move'));
    await stage.desktop.window(/^Received/);
  });
  await visit(stage, ['Lists', page(['Desk', 'Sofa', 'Bed', 'Rug', 'Shelf', 'Lamp'])]);
  expectPassed(await product.play(task));
  await visit(stage, ['Lists', page(['Desk'])]);
  expectFailed(await product.play(task, BRIEF), 'target_not_found');
  expect(site.posts).toEqual([{ Chosen: 'Lamp' }, { Chosen: 'Lamp' }]);
});
