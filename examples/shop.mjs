// A small shop for the examples to work in. Usage: node examples/shop.mjs [PORT]. Its password is "open sesame".
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

const PAGE_SIZE = 3;
const invoices = [
  ['INV-101', 'Alder Ltd', '1,250.00'],
  ['INV-102', 'Birch & Co', '300.00'],
  ['INV-103', 'Cedar GmbH', '1,000.01'],
  ['INV-104', 'Dogwood', '999.99'],
  ['INV-105', 'Elm Street', '12,000.00'],
].map(([number, customer, amount]) => ({ number, customer, amount, approvals: 0 }));
const orders = [];

const escaped = (words) => words.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);
const html = (title, body) => `<!doctype html><html lang="en"><title>${title}</title><h1>${title}</h1>${body}`;

const signIn = `<form method="post" action="/sign-in">
  <label>Password <input type="password" name="password"></label> <button>Sign in</button></form>`;

function invoicePage(page) {
  const rows = invoices.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map(
    ({ number, customer, amount, approvals }) => `<tr><td>${number}<td>${escaped(customer)}<td>${amount}
      <td>${approvals ? 'Approved' : 'Open'}<td><form method="post" action="/approve?page=${page}">
      ${approvals ? '' : `<button name="number" value="${number}">Approve</button>`}</form>`,
  );
  const next = page * PAGE_SIZE < invoices.length ? `<a href="/invoices?page=${page + 1}">Next</a>` : '';
  return `<table><tr><th>Number<th>Customer<th>Amount<th>Status<th>Action${rows.join('')}</table>${next}`;
}

const orderForm = () => `<form method="post" action="/orders"><label>Customer <input name="customer"></label>
  <label>Quantity <input name="quantity"></label> <button>Save</button></form><p role="status">${orders.length} saved</p>`;

const server = createServer(async (request, response) => {
  const { pathname, searchParams } = new URL(request.url, 'http://shop');
  const form = Object.fromEntries(new URLSearchParams(await text(request)));
  const page = Number(searchParams.get('page') ?? 1);
  const isSignedIn = request.headers.cookie?.includes('signed=in');
  const send = (type, body) => response.writeHead(200, { 'content-type': `${type}; charset=utf-8` }).end(body);
  const go = (location, headers) => response.writeHead(303, { location, ...headers }).end();
  switch (`${request.method} ${pathname}`) {
    case 'GET /invoices':
      return send('text/html', html('Invoices', isSignedIn ? invoicePage(page) : signIn));
    case 'POST /sign-in':
      return go('/invoices', form.password === 'open sesame' && { 'set-cookie': 'signed=in' });
    case 'POST /approve':
      for (const invoice of invoices) if (isSignedIn && invoice.number === form.number) invoice.approvals++;
      return go(`/invoices?page=${page}`);
    case 'GET /orders':
      return send('text/html', html('Orders', orderForm()));
    case 'POST /orders':
      orders.push(form);
      return go('/orders');
    case 'GET /api/invoices':
      return send('application/json', JSON.stringify(invoices));
    case 'GET /api/orders':
      return send(
        'application/json',
        JSON.stringify(orders.filter(({ customer }) => customer === (searchParams.get('customer') ?? customer))),
      );
    default:
      return response.writeHead(404).end();
  }
});
server.listen(Number(process.argv[2] ?? 8080), '127.0.0.1', () =>
  console.log(`http://127.0.0.1:${server.address().port}`),
);
