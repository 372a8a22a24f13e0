// The app's one way to the server.

/** @typedef {Record<string, any>} Row An object of any shape, for the few places that take any query's answer. */

/**
 * The text of a query, as queries.js has them. The property doesn't exist; it only carries the types.
 * @template Data, Variables
 * @typedef {string & {types?: (variables: Variables) => Data}} Query
 */

/** @param {unknown} error @param {AbortSignal | null} [signal] @returns {never} */
function lost(error, signal) {
  throw signal?.aborted ? error : new Error('The server does not answer. Is `sitegraph serve` still running?');
}

/**
 * @param {string} query
 * @param {Row} variables
 * @param {RequestInit & {accept?: string}} options
 */
async function post(query, variables, { accept = 'application/json', ...options }) {
  const headers = { 'Content-Type': 'application/json', Accept: accept };
  const response = await fetch('/graphql', { method: 'POST', headers, body: JSON.stringify({ query, variables }), ...options })
    .catch((error) => lost(error, options.signal));
  if (response.status === 401) location.assign(`/login${location.hash}`); // signing in leads back to this view
  return response;
}

/** @param {Response} response @returns {Promise<Row>} */
function read(response) {
  return response.json().catch(() => ({ errors: [{ message: `The server answered ${response.status}.` }] }));
}

/** @param {Row} answer */
function unwrap(answer) {
  if (answer.errors?.length) throw new Error(answer.errors[0].message, { cause: answer.errors[0].extensions });
  return answer.data;
}

/**
 * Returns the whole answer, errors included.
 * @param {string} query
 * @param {Row} [variables]
 * @param {AbortSignal} [signal]
 */
export async function send(query, variables = {}, signal = undefined) {
  return read(await post(query, variables, { signal }));
}

/**
 * Returns an answer's data, or throws its first error.
 * @template Data
 * @template {Row} Variables
 * @param {Query<Data, Variables>} query
 * @param {NoInfer<Variables>} variables
 * @param {AbortSignal} [signal]
 * @returns {Promise<Data>}
 */
export async function ask(query, variables, signal = undefined) {
  return unwrap(await send(query, variables, signal));
}

/** The code of an error of the server, such as NOT_FOUND. @param {any} error @returns {string | undefined} */
export function codeOf(error) {
  return error?.cause?.code;
}

/**
 * Sends a mutation that removes or halts something. If another tab or member has removed it already, that is as good.
 * @template {Row} Variables
 * @param {Query<any, Variables>} query
 * @param {NoInfer<Variables>} variables
 */
export async function askUnlessGone(query, variables) {
  await ask(query, variables).catch((error) => {
    if (codeOf(error) !== 'NOT_FOUND') throw error;
  });
}

/**
 * Yields a subscription's events, which come as server-sent events.
 * @template Data
 * @template {Row} Variables
 * @param {Query<Data, Variables>} query
 * @param {NoInfer<Variables>} variables
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Data>}
 */
export async function* subscribe(query, variables, signal) {
  const response = await post(query, variables, { accept: 'text/event-stream', signal });
  if (!response.body || !response.headers.get('Content-Type')?.startsWith('text/event-stream')) {
    yield unwrap(await read(response));
    return;
  }
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  const next = () => reader.read().catch((error) => lost(error, signal));
  let pending = '';
  for (let chunk = await next(); !chunk.done; chunk = await next()) {
    const events = (pending + chunk.value).split('\n\n');
    pending = events.pop() ?? '';
    for (const event of events) {
      const data = event.split('\n').find((line) => line.startsWith('data:'))?.slice('data:'.length).trim();
      if (data) yield unwrap(JSON.parse(data));
    }
  }
}
