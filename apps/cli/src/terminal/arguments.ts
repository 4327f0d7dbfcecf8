// What the definitions of commands share: parsers for the values of options and arguments, and their help.
import { InvalidArgumentError } from 'commander';

export const TASK_HELP = "the task's name or id";

export function parsePositiveNumber(text: string): number {
  if (!(Number(text) > 0 && Number.isFinite(Number(text))))
    throw new InvalidArgumentError('It must be a number above 0.');
  return Number(text);
}

export function parseCount(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number, from 1.');
  return Number(text);
}

export function parseFraction(text: string): number {
  if (!text.trim() || !(Number(text) >= 0 && Number(text) <= 1))
    throw new InvalidArgumentError('It must be from 0 to 1.');
  return Number(text);
}

export const parseList = (text: string): string[] => text.split(',').map((word) => word.trim());

/** Gathers a repeated `NAME=VALUE`. */
export function addAssignment(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const at = text.indexOf('=');
  if (at < 1) throw new InvalidArgumentError('It must look like NAME=VALUE.');
  return { ...earlier, [text.slice(0, at)]: text.slice(at + 1) };
}

export function parseScreenSize(text: string): { width: number; height: number } {
  const [, width, height] = /^(\d{3,4})x(\d{3,4})$/i.exec(text) ?? [];
  if (!width) throw new InvalidArgumentError('It must look like 1920x1080.');
  return { width: Number(width), height: Number(height) };
}
