import { connect } from '../connection.ts';
import { type JsonOption, printJson, printTable } from '../terminal/output.ts';

export async function listDesktops({ json }: JsonOption): Promise<void> {
  const desktops = await connect().client.desktops.listAll();
  if (json) return printJson(desktops);
  printTable(
    ['NAME', 'POOLS', 'STATUS', ''],
    desktops.map(({ name, self, pools, status, detail }) => [
      self ? `${name} (this one)` : name,
      pools.join(','),
      status,
      detail ?? '',
    ]),
  );
}
