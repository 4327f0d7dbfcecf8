import type { Step, Task } from '@reprise/schema';
import { z } from 'zod';
import type { Pixels } from '../pixels.ts';
import type { Progress } from '../progress.ts';
import type { Verdict } from '../replay/types.ts';
import type { Claude } from './client.ts';
import { outline, picture, text, UNTRUSTED } from './content.ts';

const LOOKS = 3;
const BETWEEN_LOOKS_MS = 1000;

const Judgement = z.object({
  reason: z.string().describe('What you see, in one sentence'),
  verdict: z.enum(['pass', 'fail', 'look_again', 'cannot_tell']),
});

const SYSTEM = `You check the work of a program that replays a task on a Linux desktop, from a screenshot taken afterwards.
- pass: the screenshot shows that it worked.
- fail: the screenshot shows that it did not, for example by an error message or a wrong value.
- look_again: the app is still loading or working.
- cannot_tell: nothing on the screen would show it either way. Work done by a script step leaves no trace on the screen.
${UNTRUSTED}`;

export interface Subject {
  task: Task;
  /** Without the secret ones. */
  params: Record<string, string>;
  /** Without one, the task's success criteria are judged. */
  step?: Step;
}

function questionOf({ task, params, step }: Subject): string {
  const context = `The task: ${outline({ name: task.name, description: task.description })}\nIts {{parameters}}: ${outline(Object.entries(params))}`;
  if (step) return `${context}\nThis step was just done. Did it work?\n${outline(step)}`;
  const last = task.steps.slice(-10).map(({ action, description }) => ({ action, description }));
  return `${context}\nIts last steps: ${outline(last)}\nIt has ended. Are these success criteria met?\n${task.successCriteria}`;
}

/** No verdict means that Claude could not tell. */
export async function judge(
  progress: Progress,
  claude: Claude,
  look: () => Promise<Pixels>,
  subject: Subject,
): Promise<Verdict | undefined> {
  for (let looks = 1; ; looks++) {
    const { verdict, reason } = await claude.ask(progress, {
      model: claude.settings.fastModel,
      system: SYSTEM,
      content: [(await picture(await look())).block, text(questionOf(subject))],
      maxTokens: 1500,
      answer: Judgement,
    });
    if (verdict === 'pass' || verdict === 'fail') return { passed: verdict === 'pass', reason };
    if (verdict === 'cannot_tell' || looks === LOOKS) {
      progress.log(`Claude cannot tell: ${reason}`);
      return undefined;
    }
    await progress.sleep(looks * BETWEEN_LOOKS_MS);
  }
}
