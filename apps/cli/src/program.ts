// Every command's options are in definitions/, and are loaded at each start. The code that does its work is in
// commands/ or mcp/, and is imported only when the command runs, so that small commands start at once.
import { VERSION } from '@reprise/daemon/config/version';
import { Command } from 'commander';
import { defineAccessCommands } from './definitions/access.ts';
import { defineBackupCommands } from './definitions/backup.ts';
import { defineDaemonCommands } from './definitions/daemon.ts';
import { defineListingCommands } from './definitions/listing.ts';
import { defineMcpCommands } from './definitions/mcp.ts';
import { defineOverviewCommands } from './definitions/overview.ts';
import { definePlayCommands } from './definitions/play.ts';
import { defineRecordingCommands } from './definitions/recording.ts';
import { defineServiceCommands } from './definitions/service.ts';
import { defineSharingCommands } from './definitions/sharing.ts';
import { defineVersionCommands } from './definitions/versions.ts';

export const program = new Command('reprise')
  .description('Record a task on a Linux desktop once, and replay it on demand.')
  .version(VERSION)
  .showHelpAfterError('(--help shows the usage)')
  .exitOverride();

// The help lists the commands in this order.
defineDaemonCommands(program);
defineRecordingCommands(program);
defineListingCommands(program);
definePlayCommands(program);
defineVersionCommands(program);
defineSharingCommands(program);
defineAccessCommands(program);
defineBackupCommands(program);
defineOverviewCommands(program);
defineMcpCommands(program);
defineServiceCommands(program);
