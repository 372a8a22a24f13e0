// Drives Chromium, and holds what must be true of every screen.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { PLANTED } from './shop.js';

const PATIENCE = 60_000;

export const WIDE = { viewport: { width: 1280, height: 800 } };
export const NARROW = { viewport: { width: 380, height: 720 } };

export function launch() {
  const name = process.env.CHROMIUM || 'chromium';
  return chromium.launch({
    executablePath: execFileSync('sh', ['-c', 'command -v "$0"', name], { encoding: 'utf8' }).trim(),
    chromiumSandbox: process.getuid?.() !== 0, // Chromium has none for root
    args: [
      '--disable-background-networking', '--no-proxy-server',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
  });
}

/** Opens a tab with storage of its own. Its `errors` gather what the console reports. */
export async function newTab(browser, baseURL, options = WIDE) {
  const page = await browser.newPage({ baseURL, reducedMotion: 'reduce', ...options });
  page.setDefaultTimeout(PATIENCE);
  page.errors = [];
  page.on('pageerror', (error) => page.errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && page.errors.push(message.text()));
  return page;
}

/** Waits until every part of the view has loaded. */
export function settled(page) {
  return page.waitForFunction(() => document.querySelector('h1') && !document.querySelector('.loading, [aria-busy="true"]'));
}

/** Goes to a view of the app. */
export async function visit(page, path) {
  await page.evaluate(() => document.querySelector('h1')?.remove()); // or the last view would pass for this one
  const alreadyThere = page.url().endsWith(`/#/${path}`);
  await (alreadyThere ? page.reload() : page.goto(`/#/${path}`));
  await settled(page);
}

export const click = (page, role, name) => page.getByRole(role, { name, exact: true }).click();

/** Clicks a button that saves a file, and returns the file's name and content. */
export async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent('download'), click(page, 'button', name)]);
  return { name: file.suggestedFilename(), content: await readFile(await file.path()) };
}

/** The figure on one of a view's tiles. */
export async function tile(page, label) {
  return Number(await page.locator('.tile', { has: page.getByText(label, { exact: true }) }).locator('strong').innerText());
}

async function seriousFindings(page) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false, resultTypes: ['violations'] }));
  return violations.filter(({ impact }) => ['serious', 'critical'].includes(impact))
    .map(({ id, nodes }) => `axe ${id}: ${nodes.slice(0, 3).map((node) => node.html).join(' ')}`);
}

/** Fails on an error in the console or on screen, planted markup, sideways scroll, or a serious finding of axe-core. */
export async function assertSound(page) {
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);
  const faults = [
    ...await seriousFindings(page),
    ...(await page.getByRole('alert').allInnerTexts()).map((text) => `alert: ${text}`),
    ...page.errors.splice(0).map((text) => `console: ${text}`),
    overflow > 0 && `it scrolls sideways by ${overflow} px`,
    await page.locator(PLANTED).count() > 0 && 'markup from a title became an element',
  ];
  assert.deepEqual(faults.filter(Boolean), []);
}

/** Does `assertSound` at phone size too, and leaves the tab at desktop size. */
export async function assertSoundAtBothSizes(page) {
  for (const { viewport } of [NARROW, WIDE]) {
    await page.setViewportSize(viewport);
    await assertSound(page);
  }
}
