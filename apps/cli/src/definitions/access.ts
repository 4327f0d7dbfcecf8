import type { Command } from 'commander';

export function defineAccessCommands(program: Command): void {
  const secret = program.command('secret').description('keep secrets that parameters are taken from');
  const secrets = () => import('../commands/secrets.ts');
  secret
    .command('set')
    .description('store a secret; it asks for the value, or reads it from a pipe')
    .argument('<name>')
    .action(async (name) => (await secrets()).setSecret(name));
  secret
    .command('list')
    .description('list their names')
    .option('--json', 'print JSON')
    .action(async (options) => (await secrets()).listSecrets(options));
  secret
    .command('remove')
    .description('delete a secret')
    .argument('<name>')
    .action(async (name) => (await secrets()).removeSecret(name));

  const token = program.command('token').description('keep tokens that can only run some tasks');
  const tokens = () => import('../commands/tokens.ts');
  token
    .command('create')
    .description('make a token, and print it')
    .argument('<name>')
    .argument('<tasks...>', 'the tasks that it may run')
    .action(async (name, tasks) => (await tokens()).createToken(name, tasks));
  token
    .command('list')
    .description('list them')
    .option('--json', 'print JSON')
    .action(async (options) => (await tokens()).listTokens(options));
  token
    .command('remove')
    .description('revoke a token')
    .argument('<name>')
    .action(async (name) => (await tokens()).removeToken(name));
}
