import { connect } from '../connection.ts';
import { type JsonOption, localTime, note, printJson, printTable } from '../terminal/output.ts';

export async function createToken(name: string, run: string[]): Promise<void> {
  const { token } = await connect().client.tokens.create({ name, run });
  note('This is the only time that the token is shown.');
  console.log(token);
}

export async function listTokens({ json }: JsonOption): Promise<void> {
  const tokens = await connect().client.tokens.listAll();
  if (json) return printJson(tokens);
  if (!tokens.length) return console.log('There are no narrow tokens.');
  printTable(
    ['NAME', 'CREATED', 'MAY RUN'],
    tokens.map(({ name, createdAt, run }) => [name, localTime(createdAt), run.join(', ')]),
  );
}

export async function removeToken(name: string): Promise<void> {
  await connect().client.tokens.delete(name);
  console.log(`Revoked the token ${name}.`);
}
