#!/usr/bin/env node
import { CommanderError } from 'commander';
import { program } from './program.ts';
import { plain } from './terminal/output.ts';

// Whoever reads the output may stop early, as `head` does.
process.stdout.on('error', () => {});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exit(error.exitCode && 2);
  console.error(`reprise: ${(error as Error).message.split('\n').map(plain).join('\n')}`);
  process.exit(2);
}
