import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { toReport } from '../src/features/reports/html.ts';

test('a report holds each picture once, and leaves out those that are gone', async () => {
  const steps = [1, 3].map((order) => ({
    order,
    description: '</script>',
    screenshots: { before: `${order}.jpg`, after: `${order + 1}.jpg` },
  }));
  const runs = [{ run: { id: 'r', taskName: 'Task', status: 'passed', steps }, evidence: [] }];
  const link = (number: number) => `/runs/r/screenshots/${number}.jpg`;
  const files = { [link(2)]: Buffer.from('a'), [link(3)]: Buffer.from('b'), [link(4)]: Buffer.from('a') };
  const html = await text(toReport(runs, async (it) => files[it]));
  expect(JSON.parse(/id="report">(.*?)<\/script>/.exec(html)[1])).toEqual({
    runs,
    pictures: {
      [link(2)]: 'data:image/jpeg;base64,YQ==',
      [link(3)]: 'data:image/jpeg;base64,Yg==',
      [link(4)]: link(2),
    },
  });
});
