// From suggestions and plans to tasks, links in a folder, and their effect. The tests share one site, and run in order.

import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { NARROW, WIDE, assertSound, click, download, launch, newTab, settled, visit } from './browser.js';
import { PLANTS, pathOf, serveGarden } from './garden.js';
import { confirmByCrawl, crawlFromStart, heading, open, press, underReview } from './newcomer.js';
import { Sitegraph } from './sitegraph.js';

let browser, sitegraph, garden, page;

before(async () => {
  [browser, sitegraph] = await Promise.all([launch(), Sitegraph.create()]);
  garden = await serveGarden(join(sitegraph.folder, 'garden'));
  page = await newTab(browser, await sitegraph.serve());
  page.on('dialog', (dialog) => dialog.accept());
  await crawlFromStart(page, garden.url);
});
after(() => Promise.all([browser?.close(), garden?.close(), sitegraph?.close()]));

const listed = async (...args) => JSON.parse(await sitegraph.run([...args, '--format', 'json']));
const shows = (text) => page.getByRole('main').getByText(text).first().waitFor();
const decisions = async () => (await listed('tasks')).map(({ status, anchor }) => `${status} ${anchor}`).sort();
const saved = () => page.evaluate(async () => (await import('/app/outbox.js')).unsaved());
const lines = (text) => String(text).replace('\uFEFF', '').trim().split(/\r?\n/);
const ticks = () => page.getByRole('checkbox', { name: 'Tick the link' });

async function assertSoundAtBothSizes() {
  await settled(page);
  for (const { viewport } of [NARROW, WIDE]) {
    await page.setViewportSize(viewport);
    await assertSound(page);
  }
}

/** Cuts off the requests of an operation, after some have passed, until the function that it returns is called. */
async function cutOff(operation, passing = 0) {
  await page.route('**/graphql', (route) => (route.request().postData().includes(operation) && passing-- <= 0 ? route.abort() : route.continue()));
  return async () => {
    await page.unroute('**/graphql');
    page.errors.length = 0;
  };
}

async function upload(text) {
  await page.locator('input[type=file]').setInputFiles({ name: 'links.csv', mimeType: 'text/csv', buffer: Buffer.from(text) });
}

async function previewInFolder() {
  await page.getByLabel('Folder', { exact: true }).fill(garden.folder);
  await click(page, 'button', 'Preview the changes');
}

test('decisions by keyboard are saved at once, and can be undone', async () => {
  const suggested = await listed('suggest', '--limit', '0');
  await open(page, 'Review links');
  await shows(`${suggested.length} left`);
  const [first, second, third] = suggested;
  assert.deepEqual(await underReview(page), { from: first.from.replace(garden.url, ''), to: first.to.replace(garden.url, ''), anchor: first.anchor });
  await assertSoundAtBothSizes();

  await press(page, 'a', 'r', 's');
  await saved();
  assert.deepEqual(await decisions(), [`REJECTED ${second.anchor}`, `TODO ${first.anchor}`]);
  await press(page, 'u');
  assert.equal((await underReview(page)).anchor, third.anchor);

  await page.locator('.target').getByRole('link').first().click();
  await page.locator('.target').waitFor({ state: 'detached' });
  await page.goBack();
  await shows(`${suggested.length - 2} left`);
  await settled(page);
  await press(page, 'Control+z', 'u');
  await saved();
  assert.deepEqual(await decisions(), [], 'the undo outlasts a look at a page');
});

test('other words are chosen by keyboard or by two clicks, and never across code or a link', async () => {
  const { anchor } = await underReview(page);
  const words = async () => (await underReview(page)).anchor;
  await press(page, 'c', 'ArrowLeft', 'Shift+ArrowRight', 'Shift+ArrowRight', 'a');
  assert.equal(await words(), `the ${anchor}`);
  await assertSoundAtBothSizes();
  await press(page, ...Array(9).fill('Shift+ArrowRight'));
  assert.doesNotMatch(await words(), /pH|advised/);
  await press(page, 'Escape');
  assert.equal(await words(), anchor);

  await press(page, 'c');
  await page.locator('mark .word').last().click();
  await page.locator('.word', { hasText: /^the$/ }).first().click();
  await press(page, 'Enter', 'a');
  await saved();
  assert.deepEqual(await decisions(), [`TODO the ${anchor}`]);
});

test('a decision that fails to save is shown, outlasts a reload, and is saved later', async () => {
  const restore = await cutOff('AddTasks');
  await press(page, 'a', 'r');
  await page.getByRole('alert').getByText('2 decisions not saved yet').waitFor();
  await open(page, 'Tasks');
  await page.reload();
  await page.getByRole('alert').getByText('2 decisions not saved yet').waitFor();
  await restore();
  await click(page, 'button', 'Save again');
  await page.getByRole('alert').waitFor({ state: 'detached' });
  assert.equal((await decisions()).length, 3);
});

test('the queue goes on past its batch to the last suggestion, and then offers the skipped', async () => {
  const left = (await listed('suggest', '--limit', '0')).length;
  assert.ok(left > 50, `${left} suggestions are more than a batch`);
  await visit(page, 'crawl/1/review');
  await heading(page, 'Review links');
  await settled(page);
  await press(page, 's', ...Array(left - 1).fill('a'));
  await shows('Nothing is left to review');
  await click(page, 'button', 'Review 1 skipped link');
  await shows('1 left');
  assert.equal((await decisions()).length, 3 + left - 1);
});

test('a page that no other names gets places for a sentence', async () => {
  await visit(page, 'crawl/1/review?to=/advice.html');
  await shows('No link to suggest');
  await heading(page, 'Where a new sentence fits');
  await assertSoundAtBothSizes();
});

test('tasks are counted, reworded, removed, downloaded and uploaded', async () => {
  const todo = await listed('tasks', '--status', 'todo');
  await open(page, 'Tasks');
  await click(page, 'link', `To do ${todo.length}`);
  await shows('Accepted, and not on the site yet');
  await assertSoundAtBothSizes();
  const sheet = await download(page, 'Download CSV');
  assert.deepEqual(lines(sheet.content), lines(await sitegraph.run(['tasks', '--status', 'todo', '--format', 'csv'])));

  await page.getByRole('button', { name: 'Change the words' }).last().click();
  await page.getByRole('application').press('ArrowRight');
  await page.keyboard.press('Enter');
  await shows(/will be on “(with|for)”/);
  await settled(page);
  await ticks().first().check();
  await click(page, 'button', 'Remove');
  await page.getByRole('link', { name: `To do ${todo.length - 1}` }).waitFor();

  await upload('page,other\n/,/advice.html\n');
  await page.locator('.notice.failure').waitFor();
  await upload(`from,to,anchor\n/advice.html,${pathOf(PLANTS[0])},words that are gone\n`);
  await shows('links.csv: 1 task, 1 of them new');
});

test('a link to a redirect is accepted to be mended', async () => {
  await click(page, 'link', 'Links to mend');
  await shows(`of ${(await listed('mends')).length}`);
  await ticks().first().check();
  await click(page, 'button', 'Accept as tasks');
  await shows('Accepted 1 link to mend');
  assert.equal((await listed('tasks')).filter((task) => task.replaces === `${garden.url}/old-advice.html`).length, 1);
});

test('links are previewed, applied in parts through an outage, confirmed by a crawl, and taken out', async () => {
  const linked = (await listed('apply', '--source', garden.folder)).filter((row) => row.result === 'LINKED').length;
  await open(page, 'Apply links');
  await previewInFolder();
  await heading(page, `Preview: ${linked} links will change`);
  await shows('The words are no longer there');
  await assertSoundAtBothSizes();
  assert.deepEqual(await garden.changed(), []);

  const restore = await cutOff('ApplyTasks', 2);
  await click(page, 'button', `Apply ${linked} links`);
  await shows(/Stopped with \d+ pages left/);
  await restore();
  await click(page, 'button', 'Go on with the rest');
  await page.getByRole('button', { name: /^Apply \d+ links$/ }).click();
  await shows(/^\d+ links applied$/);
  const applied = await listed('tasks', '--status', 'applied');
  assert.equal(applied.length, linked);
  const { from, to, anchor } = applied.find((task) => task.anchor);
  assert.ok((await garden.read(new URL(from).pathname)).includes(`<a href="${new URL(to).pathname}">${anchor}</a>`));

  await confirmByCrawl(page);
  await page.getByRole('link', { name: `Done ${linked}` }).waitFor();
  await open(page, 'Effect');
  await shows('Too early to tell');
  await heading(page, 'What to import');

  await open(page, 'Apply links');
  await click(page, 'link', 'Take links out');
  await heading(page, 'Take links out');
  await previewInFolder();
  await click(page, 'button', `Take out ${linked} links`);
  await heading(page, `${linked} links taken out`);
  assert.deepEqual(await garden.changed(), []);
});

test('the effect has the command’s figures, and a chart', async () => {
  const day = (offset) => new Date(Date.now() + (offset - 40) * 86_400_000).toISOString().slice(0, 10);
  const treated = PLANTS.slice(0, 10);
  const clicks = (plant, i, offset) => 40 + ((i * offset * offset) % 7) + (offset >= 0 && treated.includes(plant) ? 20 : 0);
  const figures = PLANTS.flatMap((plant, i) => Array.from({ length: 140 }, (_, n) => `${day(n - 112)},${garden.url}${pathOf(plant)},${clicks(plant, i, n - 112)}`));
  await writeFile(join(sitegraph.folder, 'days.csv'), ['Date,Page,Clicks', ...figures].join('\n'));
  await sitegraph.run(['import', 'days.csv']);
  await open(page, 'Tasks');
  await click(page, 'button', 'Tick all');
  await click(page, 'button', 'Remove');
  await shows('No tasks yet');
  await upload(['from,to,fix,doneAt', ...treated.map((plant) => `/,${pathOf(plant)},list,${day(0)}`)].join('\n'));
  await shows('10 of them new');

  const [targets] = await listed('impact');
  await open(page, 'Effect');
  await shows('More clicks');
  await shows(`+${(100 * targets.effect).toFixed(1)}%`);
  await page.getByRole('img', { name: 'Daily clicks of pages that got links' }).waitFor();
  await assertSoundAtBothSizes();
});

test('a plan of 1,300 links is shown, downloaded and accepted whole, and its ticks are kept', async () => {
  const url = (path) => `https://many.test/${path}`;
  const rows = [
    ...Array.from({ length: 70 }, (_, i) => `${url('')},${url(`hub-${i}`)}`),
    ...Array.from({ length: 1300 }, (_, i) => `${url(`lost-${i}`)},${url('')}`),
  ];
  await writeFile(join(sitegraph.folder, 'many.csv'), ['from,to', ...rows].join('\n'));
  await sitegraph.run(['import-links', 'many.csv']);
  await visit(page, 'crawl/3/plan');
  await shows('100 of 1,300');
  await ticks().nth(1).check();
  await assertSoundAtBothSizes();
  await page.getByRole('cell').getByRole('link').first().click();
  await ticks().first().waitFor({ state: 'detached' });
  await page.goBack();
  assert.equal(await ticks().nth(1).isChecked(), true);
  await click(page, 'button', 'Joint effect');
  await page.getByRole('dialog').getByRole('group', { name: 'Winners' }).getByText(/orphan → \d/).waitFor();
  await click(page, 'button', 'Close');

  const { content } = await download(page, 'Download the plan');
  assert.deepEqual(lines(content), lines(await sitegraph.run(['plan', '--format', 'csv'])), 'a tick does not change the download');
  await click(page, 'button', 'Show all');
  await page.locator('span', { hasText: /^1,300 of 1,300$/ }).waitFor();
  await page.locator('button', { hasText: 'Accept the whole plan' }).click();
  await shows('The open tasks are enough');
  assert.equal((await listed('tasks')).length, 1300);
});

test('a plan without jobs gives its real cause', async () => {
  await visit(page, 'crawl/2/plan');
  await shows('Every page is within 3 clicks already');
  await sitegraph.run(['crawl', garden.url, '--max-pages', '5']);
  await visit(page, 'crawl/4/plan');
  await shows('No job among the pages that were read');

  await writeFile(join(sitegraph.folder, 'few.csv'), 'from,to\nhttps://few.test/,https://few.test/a\nhttps://few.test/b,https://few.test/\nhttps://few.test/c,https://few.test/\n');
  await sitegraph.run(['import-links', 'few.csv']);
  await visit(page, 'crawl/5/plan?depth=1&perPage=1');
  await heading(page, 'No plan was found');
  await shows('“Links per page” 2 would do');
});

test('a server with accounts asks for no folder or password, and says why', async () => {
  await sitegraph.run(['accounts', 'add', 'ann', '--operator'], 'a pot of green tea\n');
  await page.goto('/login');
  await page.getByLabel('Name or email').fill('ann');
  await page.getByLabel('Password').fill('a pot of green tea');
  await click(page, 'button', 'Sign in');
  await page.getByRole('navigation', { name: 'Views' }).waitFor();
  await visit(page, 'crawl/3/apply');
  await heading(page, 'This server cannot edit the site yet');
  assert.equal(await page.getByRole('main').getByRole('textbox').count(), 0);
});
