import type { Refinement } from '@reprise/engine/claude/analysis';
import { Failure } from '@reprise/engine/failure';
import { Progress } from '@reprise/engine/progress';
import { describeStep } from '@reprise/engine/replay/actions/table';
import type { Analysis, TaskDraft } from '@reprise/schema';
import type { Settings } from '../../config/settings.ts';
import { diffLines } from '../tasks/diff.ts';
import { toYaml } from '../tasks/draft.ts';

const CLAUDE_TIMEOUT_MS = 20 * 60_000;

/** Has Claude tidy and name the steps. If Claude is off or fails, the draft comes back unchanged, with the reason. */
export async function refineWithClaude(
  settings: Settings['claude'],
  wanted: boolean | undefined,
  refinement: Refinement,
): Promise<{ draft: TaskDraft } & Analysis> {
  const { draft } = refinement;
  if (wanted === false) return { draft, warnings: [] };
  if ('off' in settings) {
    const skipped = `Claude did not clean and name the steps, because ${settings.off}`;
    return { draft, skipped, warnings: wanted ? [skipped] : [] };
  }
  if (draft.steps.some(({ action }) => action === 'each'))
    return {
      draft,
      warnings: [],
      skipped: 'Claude did not clean and name the steps, because a loop is made by rules alone',
    };
  const [{ Claude }, { refine }] = await Promise.all([
    import('@reprise/engine/claude/client'),
    import('@reprise/engine/claude/analysis'),
  ]);
  const claude = new Claude(settings);
  try {
    const refined = await refine(new Progress(CLAUDE_TIMEOUT_MS), claude, refinement);
    return { ...refined, usage: claude.usage, changes: diffLines(outlineOf(draft), outlineOf(refined.draft)) };
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return { draft, usage: claude.usage, warnings: [`The task was made by rules alone. ${error.message}`] };
  }
}

/** The task without its evidence, so that a diff of two shows what a person cares about. */
function outlineOf({ name, description, params, steps }: TaskDraft): string {
  const described = steps.map((step) => ({ does: describeStep(step), called: step.description }));
  return toYaml({ name, description, params, steps: described });
}
