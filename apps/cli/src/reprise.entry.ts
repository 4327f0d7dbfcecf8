#!/usr/bin/env node
import { CommanderError } from 'commander';
import { program } from './program.ts';
import { printable } from './terminal/output.ts';

// A reader such as `head` closes the pipe early, which is no error of this command.
process.stdout.on('error', () => {});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exit(error.exitCode && 2);
  console.error(`reprise: ${(error as Error).message.split('\n').map(printable).join('\n')}`);
  process.exit(2);
}
