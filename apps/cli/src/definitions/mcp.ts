import type { Command } from 'commander';
import { parseScreenSize } from '../terminal/arguments.ts';

export function defineMcpCommands(program: Command): void {
  const mcp = program
    .command('mcp')
    .description('give a coding agent the desktop: an MCP server on stdio')
    .option('--virtual', 'on a virtual desktop of its own')
    .option('--screen <size>', "the virtual desktop's size (default: 1920x1080)", parseScreenSize)
    .action(async (options) => (await import('../mcp/supervisor.ts')).supervise(options));

  mcp
    .command('install')
    .description('register the server and its skill with Claude Code and Codex; add --virtual for a desktop apart')
    .option('--unattended', 'let Codex call the tools without asking')
    .action(async (_, command) => (await import('../mcp/install.ts')).install(command.optsWithGlobals()));

  mcp
    .command('uninstall')
    .description('take the server and its skill out of Claude Code and Codex')
    .action(async () => (await import('../mcp/install.ts')).uninstall());
}
