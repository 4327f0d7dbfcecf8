import { type Step, walkSteps } from '@reprise/schema';

/** The apps, scripts and terminal commands that the steps would start. A person sees them before an import. */
export async function commandsIn(steps: Step[]): Promise<string[]> {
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
  return [...new Set(walkSteps(steps).flatMap(({ step }) => commandsOf(step)))];
}
