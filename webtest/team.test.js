// Projects and accounts, as several members use them at once.

import assert from 'node:assert/strict';
import { text } from 'node:stream/consumers';
import { after, before, test } from 'node:test';
import { WIDE, assertSound, assertSoundAtBothSizes, click, launch, newTab, settled, visit } from './browser.js';
import { serveFlakySite } from './flaky.js';
import { Sitegraph } from './sitegraph.js';

const PASSWORD = 'a pot of green tea';

let browser, sitegraph, flaky, origin, ada, ben;

async function signIn(page, name, password = PASSWORD) {
  await page.getByLabel('Name or email').fill(name);
  await page.getByLabel('Password').fill(password);
  await click(page, 'button', 'Sign in');
  await page.locator('#side nav').waitFor({ state: 'attached' });
  await settled(page);
}

async function tabOf(name) {
  const page = await newTab(browser, origin, { ...WIDE, timezoneId: 'Asia/Tokyo' });
  await page.goto('/');
  await signIn(page, name);
  return page;
}

before(async () => {
  [browser, sitegraph, flaky] = await Promise.all([launch(), Sitegraph.create(), serveFlakySite()]);
  await sitegraph.run(['accounts', 'add', 'root', '--operator'], `${PASSWORD}\n`);
  for (const name of ['ada', 'ben']) await sitegraph.run(['accounts', 'add', name], `${PASSWORD}\n`);
  origin = await sitegraph.serve('--allow-network', '127.0.0.1');
  [ada, ben] = await Promise.all(['ada', 'ben'].map(tabOf));
});
after(() => Promise.all([browser?.close(), sitegraph?.close(), flaky?.close()]));

async function send(page, query) {
  const { data, errors } = await (await page.request.post('/graphql', { data: { query }, headers: { Origin: origin } })).json();
  assert.equal(errors, undefined);
  return data;
}

/** Makes a project that Ada owns and Ben is an admin of, and returns the path of its view. */
async function sharedProject(name) {
  const { createProject: { id } } = await send(ada, `mutation { createProject(input: {name: "${name}", startUrl: "${flaky.url}"}) { id } }`);
  await send(ada, `mutation { setMember(project: ${id}, name: "ben", role: ADMIN) { id } }`);
  return `project?id=${id}`;
}

/** Does something that asks a question, answers it, and returns it. */
async function answering(page, answer, act) {
  const asked = page.waitForEvent('dialog').then((dialog) => dialog[answer]().then(() => dialog.message()));
  await act();
  return asked;
}

test('a new member needs only an address, and gets a project if the crawl starts', async () => {
  flaky.intercept = (request, response) => request.url === '/gone' && response.writeHead(404).end();
  await ada.getByLabel('Address of the site').fill(`${flaky.url}/gone`);
  await click(ada, 'button', 'Start crawl');
  await ada.getByRole('alert').getByText('404').waitFor();
  assert.deepEqual(await send(ada, '{ projects { name } }'), { projects: [] });

  await ada.getByLabel('Address of the site').fill(flaky.url);
  await click(ada, 'button', 'Start crawl');
  await ada.getByText('The crawl is complete').waitFor();
  assert.deepEqual(await send(ada, '{ crawls { project { name } } }'), { crawls: [{ project: { name: new URL(flaky.url).host } }] });
});

test('of two members who save settings, the second is told, and neither change is lost', async () => {
  const path = await sharedProject('Both');
  await Promise.all([visit(ada, path), visit(ben, path)]);
  await ada.getByLabel('Crawl automatically').selectOption('Every Monday');
  await ada.getByLabel('Page quota').fill('500');
  await ada.getByLabel('Crawls to keep').fill('3');
  await click(ada, 'button', 'Save');
  await ada.getByText('The settings are saved').waitFor();

  await ben.getByLabel('Name', { exact: true }).fill('Both of us');
  await ben.getByLabel('Crawls to keep').fill('7');
  await click(ben, 'button', 'Save');
  await ben.getByRole('alert').getByText('“Crawl automatically” is now Every Monday.').waitFor();
  await ben.getByRole('alert').getByText('“Crawls to keep” is now 3. Saving replaces that with yours.').waitFor();
  await click(ben, 'button', 'Save');
  await ben.getByText('The settings are saved').waitFor();
  assert.deepEqual((await send(ben, '{ projects { name schedule pageQuota keepCrawls } }')).projects,
    [{ name: 'Both of us', schedule: 'CRON_TZ=Asia/Tokyo 0 3 * * MON', pageQuota: 500, keepCrawls: 7 }]);
});

test('leaving a project, or lowering one’s own role, is asked about first', async () => {
  await visit(ben, await sharedProject('Leaving'));
  const roleOfBen = async () => (await send(ben, '{ projects { name role } }')).projects.find(({ name }) => name === 'Leaving')?.role;
  await ben.getByLabel('Account', { exact: true }).fill('Ben');
  assert.match(await answering(ben, 'dismiss', () => click(ben, 'button', 'Add or change')), /^Lower your own role/);
  assert.match(await answering(ben, 'dismiss', () => click(ben, 'button', 'Leave')), /^Leave Leaving\?/);
  assert.equal(await roleOfBen(), 'ADMIN');

  await answering(ben, 'accept', () => click(ben, 'button', 'Add or change'));
  await ben.getByRole('row', { name: 'ben (you) User' }).waitFor();
  await answering(ben, 'accept', () => click(ben, 'button', 'Leave'));
  await ben.getByRole('heading', { name: 'Projects', exact: true }).waitFor();
  assert.equal(await roleOfBen(), undefined);
});

test('the list shows a crawl that failed, and the zone of a schedule', async () => {
  await visit(ada, await sharedProject('Nightly'));
  await ada.getByLabel('Crawl automatically').selectOption('By a cron expression');
  await ada.getByLabel('Cron expression', { exact: true }).fill('CRON_TZ=Europe/Oslo 30 4 * * 1-5');
  await click(ada, 'button', 'Save');
  await ada.getByText('The settings are saved').waitFor();
  flaky.intercept = (request, response) => request.url === '/c' && response.writeHead(503, { 'Retry-After': '3600' }).end();
  await click(ada, 'button', 'Crawl now');
  await ada.getByRole('button', { name: 'Resume' }).waitFor();

  await visit(ada, 'projects');
  const row = await ada.getByRole('row', { name: 'Nightly' }).innerText();
  assert.match(row, /30 4 \* \* 1-5 \(Europe\/Oslo\)\s+Next on .*, your time/);
  assert.match(row, /Crawl failed\s.*asked for a wait of 1 hour/s);
  await assertSoundAtBothSizes(ada);
});

test('a webhook is set, tested and removed, and shows its last delivery', async () => {
  await visit(ada, await sharedProject('Alerts'));
  await ada.getByLabel('Webhook URL').fill(`${flaky.url}/hook/s3cret`);
  await click(ada, 'button', 'Set the webhook');
  flaky.intercept = (_, response) => response.writeHead(410).end();
  await click(ada, 'button', 'Send a test');
  await ada.getByRole('definition').getByText(/A test message failed.*410/).waitFor();

  let body;
  flaky.intercept = async (request, response) => (body = await text(request)) && response.end();
  await click(ada, 'button', 'Send a test');
  await ada.getByText('The test message arrived').waitFor();
  assert.match(JSON.parse(body).text, /this is a test/);
  assert.match(await ada.locator('.facts').innerText(), /Last delivered\s+\d+ \w+ \d{4}[^A-Z]*$/);
  assert.doesNotMatch(await ada.content(), /s3cret/);
  await assertSoundAtBothSizes(ada);

  await answering(ada, 'accept', () => click(ada, 'button', 'Remove the webhook'));
  await ada.getByText('The webhook is removed').waitFor();
  assert.ok((await send(ada, '{ projects { webhook { format } } }')).projects.every(({ webhook }) => !webhook));
});

test('a new token’s secret stays on screen until that token is revoked', async () => {
  await send(ben, 'mutation { createToken(name: "old") { secret } }');
  await visit(ben, 'account');
  await ben.getByLabel('What it is for').fill('fresh');
  await click(ben, 'button', 'Make a token');
  await ben.getByRole('row', { name: 'fresh' }).waitFor();
  for (const [name, secretsLeft] of [['old', 1], ['fresh', 0]]) {
    const row = ben.getByRole('row', { name });
    await row.getByRole('button', { name: 'Revoke' }).click();
    await row.waitFor({ state: 'detached' });
    assert.equal(await ben.getByRole('status').locator('code').count(), secretsLeft);
  }
});

test('a new password is typed twice, and a sign-in after expiry leads back to the view', async () => {
  const wanted = 'a cup of black tea';
  await visit(ben, 'account');
  await ben.getByLabel('Present password').fill(PASSWORD);
  await ben.getByLabel('New password').fill(wanted);
  await ben.getByLabel('Repeat the new one').fill('a cup of blakc tea');
  await click(ben, 'button', 'Change password');
  await ben.getByRole('alert').getByText('differs from the new password').waitFor();
  await ben.getByLabel('Repeat the new one').fill(wanted);
  await click(ben, 'button', 'Change password');
  await ben.getByText('Your password is changed').waitFor();
  await assertSound(ben);

  await ben.context().clearCookies();
  await ben.goto('/#/console?type=Page');
  await signIn(ben, 'ben', wanted);
  assert.equal(new URL(ben.url()).hash, '#/console?type=Page');
});

test('the view outlasts a sign-in that leaves the sign-in page, as one with a provider does', async () => {
  await ada.context().clearCookies();
  await ada.goto('/#/projects');
  await ada.waitForURL('/login#/projects');
  await ada.goto('/login');
  await signIn(ada, 'ada');
  assert.equal(new URL(ada.url()).hash, '#/projects');
});
