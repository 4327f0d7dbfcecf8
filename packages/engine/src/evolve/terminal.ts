// Commands that were typed and entered in a terminal, as a script.

import { spawn } from 'node:child_process';
import { text } from 'node:stream/consumers';
import type { TaskDraft } from '@reprise/schema';
import { expandHome } from '../desktop/apps/paths.ts';
import { isTerminal } from '../desktop/apps/profiles.ts';
import { runsLikeBash, wantsTerminal } from '../desktop/apps/programs.ts';
import { NOT_STARTED } from '../replay/actions/script.ts';
import { readCommandLine } from './command-line.ts';
import type { Script, WindowVisit } from './visits.ts';
import { isEnter, isPlainClick, needs } from './visits.ts';

const PROBE_MS = 10_000;

/** Other built-in commands work on the shell that they are typed in. */
const PLAIN_BUILTINS = new Set(['cd', 'echo', 'printf', 'pwd', 'test', 'true', 'false', 'command']);
/** Variables that only change how a shell looks. */
const LOOKS =
  /^(_|SHLVL|PS\d|PROMPT_COMMAND|HIST\w*|LS_COLORS|LESS\w*|GCC_COLORS|EDITOR|VISUAL|PAGER|PATH|COLUMNS|LINES|OLDPWD)$/;

const PROBE = String.raw`printf '\1'; for name; do echo "$(type -t -- "$name") $(command -v -- "$name")"; done; printf '\1'; command env -0`;

/** What the names mean to bash, at a prompt or in a script, and the variables that it has there. */
async function probe(flag: '-ic' | '-c', names: string[], cwd: string, env: NodeJS.ProcessEnv) {
  const options = { cwd, env, detached: true, timeout: PROBE_MS, killSignal: 'SIGKILL' } as const;
  const shell = spawn('bash', [flag, PROBE, 'bash', ...names], { ...options, stdio: ['ignore', 'pipe', 'ignore'] });
  // Something that the start-up files left running may hold the pipe open.
  const letGo = () => void setTimeout(() => shell.stdout.push(null), 200).unref();
  shell.once('error', letGo).once('exit', letGo);
  const [, meanings = '', variables = ''] = (await text(shell.stdout).catch(() => '')).split('\x01');
  return { meanings: meanings.split('\n').slice(0, names.length), variables: variables.split('\0') };
}

/** Each command must have been entered at the prompt of a local shell, and nothing else done. */
function linesOf({ steps }: WindowVisit): string[] | undefined {
  let typed = '';
  for (const step of steps) {
    if (step.action !== 'type' && step.action !== 'key') {
      const focuses = isPlainClick(step) && (step.target.role ?? 'terminal') === 'terminal' && !step.effect?.popup;
      if (!focuses) return undefined;
    } else if (step.target?.hidden || !runsLikeBash(step.target?.program ?? 'sh')) return undefined;
    else if (step.action === 'type') typed += step.text;
    else if (isEnter(step)) typed += '\n';
    else return undefined;
  }
  return typed.endsWith('\n') ? typed.split('\n').filter((line) => line.trim()) : undefined;
}

export async function terminalScript(
  visit: WindowVisit,
  task: TaskDraft,
  env: NodeJS.ProcessEnv,
): Promise<Script | undefined> {
  const { cwd } = visit.window;
  const typed = cwd && isTerminal(visit.window) ? linesOf(visit) : undefined;
  if (!cwd || !typed?.length) return undefined;
  const params: string[] = [];
  const lines = typed.flatMap((line) => readCommandLine(line, params) ?? []);
  // A raw parameter is shell source, and no argument.
  if (lines.length < typed.length || params.some((name) => task.params?.[name]?.raw)) return undefined;

  const commands = lines.flatMap((line) => line.commands);
  if (commands.some(wantsTerminal)) return undefined;

  const programs = [...new Set(commands.map(([program]) => program as string))].filter((it) => !it.includes('/'));
  const folder = expandHome(cwd, env);
  const [atPrompt, inScript] = await Promise.all([
    probe('-ic', programs, folder, env),
    probe('-c', programs, folder, env),
  ]);
  const meansTheSame = (program: string, i: number) => {
    const meaning = atPrompt.meanings[i] ?? '';
    return (
      meaning === inScript.meanings[i] &&
      (meaning.startsWith('file ') || (meaning.startsWith('builtin ') && PLAIN_BUILTINS.has(program)))
    );
  };
  if (!programs.every(meansTheSame)) return undefined;
  const missed = atPrompt.variables
    .filter((entry) => !inScript.variables.includes(entry))
    .map((entry) => entry.replace(/=.*/s, ''))
    .filter((name) => !LOOKS.test(name));

  return {
    description: `Run ${typed.join('; ')}`,
    caution: missed.length
      ? `The script will not have ${missed.join(', ')}, which the shell sets at its start.`
      : undefined,
    shell: 'bash',
    cwd,
    args: params.map((name) => `{{${name}}}`),
    run: [
      ...(programs.length ? [needs(...programs)] : []),
      '(',
      ...lines.map(({ source }) => `  { ${source.replace(/(?<!\\)\s+$/, '').replace(/(?<!\\);$/, '')}; } || exit`),
      ')',
      `status=$?; exit $((status == ${NOT_STARTED} ? 1 : status))`,
    ].join('\n'),
  };
}
