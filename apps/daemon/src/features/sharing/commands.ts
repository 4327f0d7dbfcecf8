import { checksOf, type Step, type TaskDraft, walkTask } from '@reprise/schema';

const requestsOf = (step: Step): string[] =>
  (step.action === 'read' ? [step] : checksOf(step)).flatMap(({ http, sql }) => [
    ...(http ? [`asks ${http.method ?? 'GET'} ${http.url}`] : []),
    ...(sql ? [`reads the database ${sql.database}`] : []),
  ]);

const takingsOf = ({ params = {}, artifacts = [] }: TaskDraft): string[] => [
  ...Object.values(params).flatMap(({ from }) => (from ? [`reads the stored secret ${from}`] : [])),
  ...artifacts.map((pattern) => `hands its caller the files ${pattern}`),
];

/** The apps, scripts, terminal commands and requests that the tasks would start. A person sees them before an import. */
export async function commandsIn(tasks: TaskDraft[]): Promise<string[]> {
  const { isTerminal } = await import('@reprise/engine/desktop/apps/profiles');
  const asCommandLine = (words: string[]) =>
    words.map((word) => (/^[\w./:=@~{}-]+$/.test(word) ? word : JSON.stringify(word))).join(' ');
  let inTerminal = false;
  const commandsOf = (step: Step): string[] => {
    if (step.action === 'script') {
      return [
        `${step.shell ?? 'sh'} script${step.args?.length ? ` with ${asCommandLine(step.args)}` : ''}:\n${step.run}`,
      ];
    }
    if (step.action === 'window') inTerminal = isTerminal(step) || isTerminal({ app: step.app });
    if (step.action === 'window' && step.app)
      return [asCommandLine([step.app, ...(step.args ?? []), ...[step.url ?? step.document ?? []].flat()])];
    const typesCommand =
      step.action === 'type' && (inTerminal || step.target?.role === 'terminal' || isTerminal(step.window));
    return typesCommand ? [`typed in a terminal: ${step.text.trimEnd()}`] : [];
  };
  const ofSteps = tasks.flatMap(walkTask).flatMap(({ step }) => [...commandsOf(step), ...requestsOf(step)]);
  return [...new Set([...ofSteps, ...tasks.flatMap(takingsOf)])];
}
