// The audit of GraphQL over HTTP.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { auditServer } from 'graphql-http';
import { Sitegraph } from './sitegraph.js';

test('the server meets every MUST of GraphQL over HTTP', async (t) => {
  const sitegraph = await Sitegraph.create();
  t.after(() => sitegraph.close());
  await sitegraph.crawlShop();
  const results = await auditServer({ url: `${await sitegraph.serve()}/graphql` });
  const musts = results.filter(({ name }) => name.startsWith('MUST'));
  assert.ok(musts.length > 0);
  assert.deepEqual(musts.filter(({ status }) => status !== 'ok').map(({ name, reason }) => `${name}: ${reason}`), []);
  t.diagnostic(`${results.filter(({ status }) => status === 'ok').length} of ${results.length} audits pass, ${musts.length} of them MUSTs`);
});
