// The command-line programs that Reprise knows by name.
import { basename } from 'node:path';

const words = (list: string): Set<string> => new Set(list.split(/\s+/));

/** They reach another machine or user, want a terminal, or stay running. */
const INTERACTIVE =
  words(`ssh mosh telnet rsh sftp ftp su sudo doas pkexec passwd login tmux screen watch top htop less more
  man vi vim nvim nano emacs ed mc ranger nohup setsid xdg-open open clear reset`);

/** With no arguments they open a prompt of their own. */
const INTERPRETERS = words('sh bash zsh fish dash python python3 node irb psql mysql sqlite3 bc');

export const isShell = (program = ''): boolean => /^-?(ba|z|da|k|a|fi|t?c|mk)?sh$/.test(program);

/** What is typed at its prompt means the same in a bash script. */
export const runsLikeBash = (program: string): boolean => /^-?(ba|da)?sh$/.test(program);

/** It is a shell, or passes a command line on to one. */
export const leadsToShell = (program: string): boolean =>
  isShell(program) || /^(ssh|mosh|tmux|screen|su|sudo|docker|podman|kubectl)/.test(program);

/** Its first argument is the app itself, and not a document. */
export const runsScripts = (program = ''): boolean => /python|perl|ruby|node|java/.test(program);

/** It runs the word that follows it. */
export const isWrapper = (program = ''): boolean =>
  ['time', 'nice', 'env', 'xargs', 'command', 'timeout', 'nohup', 'stdbuf'].includes(program);

/** Whether a command would be of no use without a terminal. */
export const wantsTerminal = ([program = '', ...args]: string[]): boolean =>
  INTERACTIVE.has(basename(program)) ||
  (INTERPRETERS.has(basename(program)) && !args.length) ||
  args.some((it) => /^(-it|-ti|--interactive|--tty)$/.test(it));
