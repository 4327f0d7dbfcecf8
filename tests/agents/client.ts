// An agent as the tests play it: the MCP SDK's own client, on the built `reprise mcp`.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { bundled } from '@reprise/engine/bundled';
import { childOf } from '../support/processes.ts';
import { until } from '../support/wait.ts';

export type TestAgent = Awaited<ReturnType<typeof startAgent>>;

export async function startAgent(env: NodeJS.ProcessEnv, { name = 'Tester', args = [] as string[] } = {}) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [bundled('reprise.js'), 'mcp', ...args],
    env,
    stderr: 'ignore',
  });
  const client = new Client({ name, version: '1' });
  await client.connect(transport);

  /** The tool's result, with `lines` and `image` where it gave them. A tool's error is thrown. */
  async function call(tool: string, given = {}, options = {}) {
    const { content, isError } = await client.callTool({ name: tool, arguments: given }, undefined, options);
    if (isError) throw new Error(content[0].text);
    const image = content.find((it) => it.type === 'image');
    return {
      ...JSON.parse(content[0].text),
      ...(content[1]?.text && { lines: content[1].text.split('\n') }),
      ...(image && { image: Buffer.from(image.data, 'base64') }),
    };
  }

  /** The id and centre of the first widget whose line fits. */
  const widget = (pattern: RegExp, given = {}) =>
    until(
      `a widget like ${pattern}`,
      async () => {
        const { lines } = await call('ui_tree', given);
        const line = lines.find((it) => pattern.test(it));
        const [x, y] =
          line
            ?.match(/\((\d+),(\d+)\)/)
            ?.slice(1)
            .map(Number) ?? [];
        if (!line) throw new Error(lines.join('\n'));
        return { id: line.split(' ')[0], x, y, line };
      },
      15_000,
    );

  /** The server behind the supervisor. */
  const serverPid = () => until('the server', () => childOf(transport.pid, /mcp-server/));

  return { client, call, widget, serverPid, pid: transport.pid, close: () => client.close() };
}
