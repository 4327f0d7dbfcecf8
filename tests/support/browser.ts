import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';
import { CHROMIUM_FLAGS } from './desktop.ts';

/** The system's Chromium, headless unless a desktop is given. */
export const startBrowser = (desktop?: { env: NodeJS.ProcessEnv }) =>
  chromium.launch({
    headless: !desktop,
    env: desktop?.env,
    executablePath: execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
    args: CHROMIUM_FLAGS.filter((flag) => flag !== '--force-renderer-accessibility'),
  });
