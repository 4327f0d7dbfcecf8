import { hasEnded } from '@reprise/client';
import type { Candidate, Run, StepEvidence, StepResult } from '@reprise/schema';
import { pathOf } from '@reprise/schema/results';
import type { VNode } from 'preact';
import { formatDuration, percent } from '../ui/format.ts';
import { Facts, Status, Table } from '../ui/parts.tsx';
import { outlineOf, ScreenshotFigure, Thumbnail } from '../ui/picture.tsx';
import { LOCATORS, PROOFS } from './labels.ts';
import { roundsOf, shortPathOf } from './outline.ts';

interface Props {
  run: Run;
  step: StepResult;
  recorded?: StepEvidence;
}

const NO_SCREENSHOTS: Partial<Record<StepResult['status'], string>> = {
  pending: 'This step has not begun.',
  skipped: 'The run ended before this step.',
};

/** A crash can lose the screenshots of a step and of those just before it, which were still being stored. */
const LAST_SCREENSHOTS = 5;

const isCutOff = ({ error }: StepResult): boolean => error?.code === 'interrupted';

const Candidates = ({ candidates }: { candidates: Candidate[] }): VNode => (
  <div>
    <h3>Nearest candidates</h3>
    <Table columns={['No.', 'Name', 'Role', 'Seen by', 'Likeness']}>
      {candidates.map(({ name, near, role, locator, score }, i) => (
        <tr key={i}>
          <td class="narrow">
            <span class="number">{i + 1}</span>
          </td>
          <td>
            {name || <span class="muted">No name</span>} {near && <span class="muted">near {near}</span>}
          </td>
          <td>{role}</td>
          <td>{locator}</td>
          <td>{score !== undefined && percent(score)}</td>
        </tr>
      ))}
    </Table>
  </div>
);

/** The screen before and after the step. For a failed step, the recorded screen stands beside the one that it found. */
function Screens({ run, step, recorded }: Props): VNode | null {
  const { screenshots, status, box, candidates = [] } = step;
  const linkTo = (name: string) => `/runs/${run.id}/screenshots/${name}`;
  const ofRun = (name: string) => ({ link: linkTo(name), awaited: !hasEnded(run) });
  if (isCutOff(step)) {
    const taken = run.steps.flatMap((it) => (it.screenshots ? [it.screenshots.before, it.screenshots.after] : []));
    const [link, ...fallbacks] = [...new Set(taken)].slice(-LAST_SCREENSHOTS).reverse().map(linkTo);
    return link ? <ScreenshotFigure caption="The last that was seen" link={link} fallbacks={fallbacks} /> : null;
  }
  if (!screenshots) return NO_SCREENSHOTS[status] ? <p class="blank">{NO_SCREENSHOTS[status]}</p> : null;
  const failed = status === 'failed';
  const nearest = candidates.flatMap(({ box }, i) =>
    box ? { box, label: String(i + 1), kind: 'candidate' as const } : [],
  );
  return (
    <div class="screens">
      {failed && recorded?.screenshot ? (
        <ScreenshotFigure caption="Recorded" link={recorded.screenshot} outlines={outlineOf(recorded.box)} />
      ) : (
        <ScreenshotFigure caption="Before" {...ofRun(screenshots.before)} outlines={outlineOf(box)} />
      )}
      {status === 'running' ? (
        <figure class="screenshot">
          <figcaption>After</figcaption>
          <p class="blank">This step is being done.</p>
        </figure>
      ) : (
        <ScreenshotFigure
          caption={failed ? 'Found' : 'After'}
          {...ofRun(screenshots.after)}
          outlines={failed ? nearest : outlineOf(box, 'former')}
        />
      )}
    </div>
  );
}

export function StepDetail({ run, step, recorded }: Props): VNode {
  const { description, status, locator, confidence, proof, durationMs, candidates, log, screenshots } = step;
  const target = recorded?.target && (
    <span class="target">
      {recorded.image && <Thumbnail link={recorded.image} alt="The target as it was recorded" />}
      {recorded.target}
    </span>
  );
  return (
    <section class="card padded stack" aria-label={`Step ${pathOf(step)}`}>
      <div class="heading">
        <h2>
          <span class="muted">{shortPathOf(step)}.</span> {description}
        </h2>
        <Status status={status} />
        {roundsOf(step) && <span class="tag">Round {roundsOf(step)}</span>}
        <span class="actions muted">{formatDuration(durationMs)}</span>
      </div>
      {recorded?.note && <p class="note">{recorded.note}</p>}
      <Screens run={run} step={step} recorded={recorded} />
      <Facts
        of={[
          ['Target', target],
          ['Found by', locator && `${LOCATORS[locator]} (${locator})`],
          ['Confidence', confidence],
          ['Confirmed by', PROOFS[proof]],
        ]}
      />
      {candidates && <Candidates candidates={candidates} />}
      {status === 'failed' && !isCutOff(step) && screenshots && recorded?.screenshot && (
        <details>
          <summary>The screen before this step</summary>
          <ScreenshotFigure
            caption="Before"
            link={`/runs/${run.id}/screenshots/${screenshots.before}`}
            awaited={!hasEnded(run)}
          />
        </details>
      )}
      {log.length > 0 && (
        <div>
          <h3>Log</h3>
          <pre>{log.join('\n')}</pre>
        </div>
      )}
    </section>
  );
}
