// What a person should look at before a new task is saved.
import type { Analysis } from '@reprise/schema';
import { counted, printable } from './output.ts';

const section = (title: string, lines: string[]): string[] =>
  lines.length ? [title, ...lines.map((line) => `  ${printable(line)}`), ''] : [];

export function describeReview({
  outcome = [],
  weak = [],
  places = [],
  dropped = [],
  loops = [],
  each,
  replaces,
}: Analysis): string {
  const offers = each === undefined ? loops : [];
  return [
    ...section(
      'Learned outcome',
      outcome.map(({ step, description }) => `step ${step}: ${description}`),
    ),
    ...section(
      'Weak steps',
      weak.map(({ step, reason }) => `step ${step}: ${reason}`),
    ),
    ...section(
      'What the parameters change',
      places.map(
        ({ param, step, field, template }) => `${param}: the ${field} of step ${step}, ${JSON.stringify(template)}`,
      ),
    ),
    ...section(
      'Left out (--restore N puts one back)',
      dropped
        .filter(({ restored }) => !restored)
        .map(({ frames, description, reason }) => `${frames.join(',')}: ${description}. ${reason}`),
    ),
    ...section(
      'Rows that were worked on (--each TEXT does the same for every row)',
      offers.map(
        (it) => `${JSON.stringify(it.each)}, one of ${counted(it.rows, 'row')} in ${JSON.stringify(it.window)}`,
      ),
    ),
    ...(replaces
      ? [`This takes the place of version ${replaces.version} of ${printable(JSON.stringify(replaces.name))}.`, '']
      : []),
  ].join('\n');
}
