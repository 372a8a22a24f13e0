// The report to hand over: its letterhead, a preview, and the record of those that were sent.

import { ask } from '../api.js';
import { fill, h } from '../dom.js';
import { date } from '../format.js';
import { action, form, input } from '../forms.js';
import { card, heading, loading, messageOf, notices, slot } from '../parts.js';
import * as Q from '../queries.js';
import { chooser, dataUrl, fileInput } from '../upload.js';

/** @import { HandoverRow, LetterheadParts, SetLetterheadVariables } from '../../types.js' */
/** @import { View } from '../view.js' */

const VECTOR_SIDE = 900; // pixels along the longer side of a logo that came as an SVG

/** @param {View} view @param {string} name */
function reportUrl(view, name) {
  const scope = Object.entries(view.scope).flatMap(([key, value]) => (value ? [[key, value]] : []));
  return `/export/${view.crawl.id}/${name}?${new URLSearchParams(scope)}`;
}

/** The server takes only pixels, so an SVG is drawn here. As an image, it can run no script and load nothing. @param {File} file */
async function logoOf(file) {
  const url = await dataUrl(file);
  if (file.type !== 'image/svg+xml') return fileInput(file.name, url);
  const image = h('img', { src: url });
  await image.decode().catch(() => Promise.reject(new Error('The logo is no valid SVG. Save it as a PNG.')));
  const scale = VECTOR_SIDE / Math.max(image.naturalWidth, image.naturalHeight);
  const canvas = h('canvas', { width: Math.round(scale * image.naturalWidth), height: Math.round(scale * image.naturalHeight) });
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return fileInput(file.name, canvas.toDataURL('image/png'));
}

/** @param {View} view @param {LetterheadParts} letterhead @param {() => void} changed */
function letterheadCard(view, letterhead, changed) {
  const picture = h('div', 'row');
  const outcome = h('div', { role: 'status' });
  /** @param {SetLetterheadVariables} change */
  const save = async (change) => {
    fill(outcome);
    const { setLetterhead } = await ask(Q.SetLetterhead, { crawl: view.crawl.id, ...change });
    showLogo(setLetterhead.logo);
    fill(outcome, h('p', 'good', 'Saved.'));
    changed();
  };
  /** @param {string | null} logo */
  const showLogo = (logo) => {
    fill(picture, logo && [h('img', { class: 'logo', src: logo, alt: 'Your logo' }), action('Remove logo', () => save({ removeLogo: true }))]);
    picture.hidden = !logo;
  };
  /** @param {File[]} files */
  const takeLogo = ([file]) => logoOf(file).then((logo) => save({ logo })).catch((error) => fill(outcome, notices([messageOf(error)], 'failure')));
  showLogo(letterhead.logo);
  return card('Your letterhead',
    form('Save names', (values) => save({ author: String(values.get('author')), client: String(values.get('client')) }),
      input('Prepared by', { name: 'author', value: letterhead.author, maxlength: 100, placeholder: 'Your name or company' }),
      input('Prepared for', { name: 'client', value: letterhead.client, maxlength: 100, placeholder: 'Your client' })),
    picture,
    h('div', 'row', chooser('Choose a logo', { accept: '.png,.jpg,.jpeg,.gif,.webp,.svg' }, takeLogo),
      h('span', 'muted small', 'PNG, JPEG or SVG, up to 2 MB')),
    outcome);
}

/** @param {View} view @param {() => void} changed */
async function handovers(view, changed) {
  const { reportPeriod: { since, own }, site } = await view.ask(Q.ReportHandovers, {});
  const crawl = view.crawl.id;
  /** @param {HandoverRow} one */
  const line = (one) => h('li', 'row apart',
    h('div', 'break', date(one.handedOverAt), one.rule && h('div', 'muted small', 'Only ', h('code', {}, one.rule))),
    view.crawl.canRun && action('Forget', () => ask(Q.RemoveHandover, { crawl, handover: one.id }).then(changed), {
      tone: 'link', confirm: `Forget that a report was handed over on ${date(one.handedOverAt)}?`,
    }));
  const mark = () => ask(Q.HandOverReport, { crawl, segment: view.segment }).then(changed);
  return [
    h('p', {}, since ? `This report tells what was done since the one of ${date(since.handedOverAt)}.` : 'This is the first report.'),
    own ? h('p', 'notice calm', `Handed over on ${date(own.handedOverAt)}. The next report starts from there.`)
      : h('p', 'muted', 'Once it is sent, mark it here, and the next report starts from this one. Looking and downloading don’t count.'),
    !own && view.crawl.canRun && action('Mark as handed over', mark),
    site.handovers.length > 0 && h('div', {}, h('h3', {}, 'Handed over so far'), h('ul', 'plain handovers', site.handovers.map(line))),
  ];
}

/** The report itself, in a frame that runs no script. @param {View} view */
function preview(view) {
  const element = h('section', 'card report-preview');
  /** @type {Promise<HTMLIFrameElement>} */
  let loaded;
  const refresh = () => {
    const waiting = loading();
    const frame = h('iframe', {
      title: 'Preview of the report', src: reportUrl(view, 'report/preview'), hidden: true,
      sandbox: 'allow-same-origin allow-modals allow-popups allow-popups-to-escape-sandbox', // the first two are for printing
    });
    loaded = new Promise((resolve) => frame.addEventListener('load', () => {
      waiting.remove();
      frame.hidden = false;
      resolve(frame);
    }));
    fill(element, waiting, frame);
  };
  refresh();
  return { element, refresh, print: async () => (await loaded).contentWindow?.print() };
}

/** @param {View} view */
export async function report(view) {
  const { site } = await view.ask(Q.ReportLetterhead, {});
  const shown = preview(view);
  const record = slot(() => handovers(view, async () => {
    shown.refresh();
    await record.refresh();
    record.focus();
  }));
  record.tabIndex = -1; // it takes the focus from a button that is gone
  const name = `report-${view.crawl.site.name.replace(/\W+/g, '-').slice(0, 60)}-${view.crawl.startedAt.slice(0, 10)}.html`;
  return [
    heading('Report', 'What to do first, what was done, and what it achieved.',
      h('a', { class: 'button', href: reportUrl(view, name), download: name }, 'Download as a web page'),
      action('Print or save as PDF', shown.print, { tone: 'primary' })),
    h('div', 'report-layout',
      h('div', 'stack', view.crawl.canRun && letterheadCard(view, site.letterhead, shown.refresh), card('Handing over', record)),
      shown.element),
  ];
}
