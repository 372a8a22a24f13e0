// Runs the binary that SITEGRAPH names or `npm test` has built, on a database of its own.

import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { serveShop } from './shop.js';

const BINARY = process.env.SITEGRAPH || fileURLToPath(new URL('../node_modules/.cache/sitegraph', import.meta.url));

export class Sitegraph {
  #server;

  /** Starts with an empty database, and a shop to crawl. */
  static async create() {
    return Object.assign(new Sitegraph(), { folder: await mkdtemp(join(tmpdir(), 'sitegraph-web-')), shop: await serveShop() });
  }

  /** The user's own settings and proxies stay out. */
  get #options() {
    return { cwd: this.folder, env: { HOME: this.folder, XDG_CACHE_HOME: this.folder } };
  }

  /** Runs a command, and returns what it printed. */
  async run(args, input = '') {
    const running = promisify(execFile)(BINARY, args, this.#options);
    running.child.stdin.end(input);
    return (await running).stdout;
  }

  /** Crawls the shop. The Search Console file makes its orphans known. */
  async crawlShop() {
    await writeFile(join(this.folder, 'pages.csv'), await this.shop.searchConsole());
    await this.run(['crawl', this.shop.url]);
    await this.run(['import', 'pages.csv']);
  }

  /** Starts the server on a free port, and returns its address. */
  serve(...flags) {
    this.#server = spawn(BINARY, ['serve', '--addr', '127.0.0.1:0', ...flags], { ...this.#options, stdio: ['ignore', 'ignore', 'pipe'] });
    let log = '';
    return new Promise((resolve, reject) => {
      this.#server.on('error', reject).on('close', () => reject(new Error(`the server ended: ${log}`)));
      this.#server.stderr.on('data', (text) => {
        const [origin] = (log += text).match(/http:\/\/127\.0\.0\.1:\d+/) ?? [];
        if (origin) resolve(origin);
      });
    });
  }

  async stopServer() {
    if (this.#server?.kill('SIGKILL')) await once(this.#server, 'exit');
  }

  async close() {
    await this.stopServer();
    this.shop.close();
    await rm(this.folder, { recursive: true });
  }
}
