// Runs the tests of Claude's parts against the real API. It costs money, and sends screenshots of a test desktop.
import { spawnSync } from 'node:child_process';

if (!process.env.ANTHROPIC_API_KEY?.trim()) {
  console.log('Skipped: ANTHROPIC_API_KEY is not set.');
  process.exit(0);
}
const env = { ...process.env, REPRISE_TEST_LIVE: '1' };
const args = ['test', '--', 'tests/claude', '--testTimeout=600000'];
process.exit(spawnSync('npm', args, { env, stdio: 'inherit' }).status ?? 1);
