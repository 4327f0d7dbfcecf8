import { text } from 'node:stream/consumers';
import { connect } from '../connection.ts';
import { type JsonOption, localTime, printJson, printTable } from '../terminal/output.ts';
import { ask } from '../terminal/prompt.ts';

/** The value is never an argument, which other users and the shell's history could read. */
export async function setSecret(name: string): Promise<void> {
  const value = process.stdin.isTTY
    ? await ask(`${name}: `, { hidden: true })
    : (await text(process.stdin)).replace(/\r?\n$/, '');
  if (!value) throw new Error('The value is empty. Type it when asked, or pipe it in');
  await connect().client.secrets.set(name, value);
  console.log(`Stored the secret ${name}.`);
}

export async function listSecrets({ json }: JsonOption): Promise<void> {
  const secrets = await connect().client.secrets.listAll();
  if (json) return printJson(secrets);
  if (!secrets.length) return console.log('No secrets are stored.');
  printTable(
    ['NAME', 'CHANGED'],
    secrets.map(({ name, updatedAt }) => [name, localTime(updatedAt)]),
  );
}

export async function removeSecret(name: string): Promise<void> {
  await connect().client.secrets.delete(name);
  console.log(`Removed the secret ${name}.`);
}
