import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';
import { CHROMIUM_FLAGS } from './desktop.ts';

/** The system's Chromium, headless. */
export const startBrowser = () =>
  chromium.launch({
    executablePath: execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
    args: CHROMIUM_FLAGS.filter((flag) => flag !== '--force-renderer-accessibility'),
  });
