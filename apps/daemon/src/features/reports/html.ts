// Makes one HTML file of some runs. It is the dashboard's run view, with its script, styles, data and pictures inside.
import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { bundled } from '@reprise/engine/bundled';
import { pathOf, type Report } from '@reprise/schema';

const MOST_PICTURE_BYTES = 48 * 2 ** 20;

type Runs = Report['runs'];
type ReadPicture = (link: string) => Promise<Buffer | undefined>;

const escapeHtml = (text: string): string => text.replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
const hashOf = (source: string): string => `'sha256-${createHash('sha256').update(source).digest('base64')}'`;

/** The links of the runs' pictures. Those of failed steps come first, because not all may fit in the report. */
function linksIn(runs: Runs): Set<string> {
  const [first, later]: [(string | undefined)[], (string | undefined)[]] = [[], []];
  for (const { run, evidence } of runs) {
    const recorded = new Map(evidence.map((it) => [it.stepId, it]));
    for (const { stepId, status, screenshots = {} } of run.steps) {
      const { image, screenshot } = recorded.get(stepId) ?? {};
      const own = Object.values(screenshots).map((name) => `/runs/${run.id}/screenshots/${name}`);
      if (status === 'failed') first.push(image, screenshot, ...own);
      else later.push(image, ...own);
    }
  }
  return new Set([...first, ...later].filter((link) => link !== undefined));
}

async function picturesOf(runs: Runs, read: ReadPicture): Promise<Report['pictures']> {
  const pictures: Report['pictures'] = {};
  let room = MOST_PICTURE_BYTES;
  for (const link of linksIn(runs)) {
    const file = await read(link);
    if (!file) continue;
    room -= file.length;
    if (room < 0) break;
    pictures[link] = `data:image/${link.endsWith('.jpg') ? 'jpeg' : 'png'};base64,${file.toString('base64')}`;
  }
  return pictures;
}

/** For viewers that run no scripts, as some CI servers do with artifacts. */
function inPlainHtml({ run, name = run.taskName }: Runs[number]): string {
  const steps = run.steps.map((step) => `<li>${pathOf(step)}. ${step.status}: ${escapeHtml(step.description)}</li>`);
  const error = run.error ? `<p>${run.error.code}: ${escapeHtml(run.error.message)}</p>` : '';
  return `<h1>${escapeHtml(name)}: ${run.status}</h1>${error}<ul>${steps.join('')}</ul>`;
}

export async function toReport(runs: Runs, read: ReadPicture): Promise<string> {
  const asset = (name: string) => readFile(bundled(`dashboard/${name}`), 'utf8');
  const [script, style] = await Promise.all([asset('report.js'), asset('report.css')]);
  const report: Report = { runs, pictures: await picturesOf(runs, read) };
  const policy = `default-src 'none'; script-src ${hashOf(script)}; style-src ${hashOf(style)}; img-src data:; base-uri 'none'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="content-security-policy" content="${policy}">
<title>${escapeHtml(runs[0]?.run.taskName ?? 'No runs')} · Reprise report</title>
<style>${style}</style>
</head>
<body>
<noscript><main>${runs.map(inPlainHtml).join('')}<p>Open this file with scripts allowed to see the screenshots.</p></main></noscript>
<div id="app"></div>
<script type="application/json" id="report">${JSON.stringify(report).replaceAll('<', '\\u003c')}</script>
<script>${script}</script>
</body>
</html>
`;
}
