import {
  appendedLists,
  fill,
  isPlainName,
  LIMITS,
  parseTemplate,
  type Step,
  type TaskDraft,
  type Value,
} from '@reprise/schema';
import { Failure, messageOf } from '../../failure.ts';
import type { ValueSource } from '../../text/embed.ts';
import { type Expression, evaluate, parseExpression, textOf } from '../../text/liquid.ts';
import type { OutputChange } from '../types.ts';
import { holdsMask, type Secrets } from './secrets.ts';

export interface ScopeSurroundings {
  secrets: Secrets;
  builtIns: Record<string, string>;
  timeZone?: string;
  /** The run goes on with the outputs of another, in which a secret was masked. */
  hasMaskedValues?: boolean;
  /** Hears of each output. A called task has none of its own. */
  onOutput?(change: OutputChange): void;
}

/** The names that the steps of one task can use: its parameters, its outputs and the variables of its loops. */
export class Scope implements ValueSource {
  readonly outputs: Record<string, Value> = Object.create(null);
  /** The text of any placeholder. It is worked out when it is asked for. */
  readonly texts: Record<string, string> = new Proxy(
    {},
    {
      get: (_, placeholder) => (typeof placeholder === 'string' ? textOf(this.valueOf(placeholder)) : undefined),
      getOwnPropertyDescriptor: () => ({ configurable: true }),
    },
  );
  readonly #values: Record<string, Value> = Object.create(null);
  readonly #holdingSecrets = new Set<string>();
  /** The step that read each value, if one did. */
  readonly #readers = new Map<string, Step | undefined>();
  readonly #expressions = new Map<string, Expression | string>();
  readonly #outputBytes = new Map<string, number>();

  constructor(
    readonly task: TaskDraft,
    params: Record<string, Value>,
    private readonly surroundings: ScopeSurroundings,
  ) {
    for (const [name, value] of Object.entries(params))
      if (task.params?.[name]?.secret) surroundings.secrets.add(value);
    for (const [name, value] of Object.entries({ ...surroundings.builtIns, ...params })) this.#bind(name, value);
    for (const name of appendedLists(task)) if (!(name in this.#values)) this.set(name, []);
  }

  /** The scope of a task that this one calls. */
  forCall(task: TaskDraft, params: Record<string, Value>): Scope {
    return new Scope(task, params, { ...this.surroundings, onOutput: undefined });
  }

  valueOf(placeholder: string): Value {
    const refusal = (reason: string) => new Failure('invalid_value', `{{${placeholder}}} has no value: ${reason}`);
    const unmasked = (value: Value) => {
      if (!this.surroundings.hasMaskedValues || typeof value !== 'string' || !holdsMask(value)) return value;
      throw refusal("a secret was masked in it among the earlier run's outputs. Start at the step that reads it");
    };
    if (isPlainName(placeholder)) {
      if (placeholder in this.#values) return unmasked(this.#values[placeholder] as Value);
      throw refusal('the step that gives it was not done');
    }
    const expression = this.#parsed(placeholder);
    if (typeof expression === 'string') throw refusal(expression);
    const { secrets, timeZone } = this.surroundings;
    const sources = expression.paths.map((path) => ({ name: path[0], value: unmasked(this.#reachedBy(path) ?? null) }));
    // Liquid gives the number of a row's columns for `row.size`, also where a column Size was meant.
    if (expression.paths.some((path) => path.at(-1) === 'size' && this.#reachedBy(path) === undefined))
      throw refusal(this.#explain('undefined variable', expression));
    // Besides a filter, an index takes a text apart: `pin[0]`.
    const isDerivedFromSecret = sources.some(
      ({ name, value }) =>
        (expression.filters.length > 0 || typeof value === 'string') &&
        this.#holdingSecrets.has(String(name)) &&
        secrets.appearIn(value),
    );
    let value: Value;
    try {
      value = evaluate(placeholder, this.#values, timeZone);
    } catch (error) {
      // The reason may quote what an earlier filter made of the secret.
      throw refusal(isDerivedFromSecret ? 'a filter refused the secret' : this.#explain(messageOf(error), expression));
    }
    const isSourceItself = !expression.filters.length && sources.some((it) => it.value === value);
    if (isDerivedFromSecret && !isSourceItself) secrets.add(value);
    return unmasked(value);
  }

  isRaw(placeholder: string): boolean {
    return this.task.params?.[placeholder]?.raw === true;
  }

  lastFilterOf(placeholder: string): string | undefined {
    const expression = this.#parsed(placeholder);
    return typeof expression === 'string' ? undefined : expression.filters.at(-1);
  }

  /** What a written value stands for. A text that is one placeholder keeps the kind of its value. */
  evaluate(written: Value): Value {
    if (typeof written === 'string') {
      const [first, ...rest] = parseTemplate(written);
      return first && 'param' in first && !rest.length ? this.valueOf(first.param) : fill(written, this.texts);
    }
    if (Array.isArray(written)) return written.map((it) => this.evaluate(it));
    if (!written || typeof written !== 'object') return written;
    return Object.fromEntries(Object.entries(written).map(([key, it]) => [key, this.evaluate(it)]));
  }

  /** For a description, in which a placeholder with no value stays as it is. */
  describe(template: string): string {
    const shown = (placeholder: string) => {
      try {
        return textOf(this.valueOf(placeholder)).slice(0, LIMITS.textLength);
      } catch {
        return `{{${placeholder}}}`;
      }
    };
    return parseTemplate(template)
      .map((part) => ('text' in part ? part.text : shown(part.param)))
      .join('');
  }

  set(name: string, value: Value, reader?: Step): void {
    this.#readers.set(name, reader);
    this.#outputBytes.delete(name);
    this.#count(name, value);
    // A list is copied, so that appending to it leaves the one that it came from alone.
    this.outputs[name] = Array.isArray(value) ? [...value] : value;
    this.#bind(name, this.outputs[name]);
    this.surroundings.onOutput?.({ name, value: this.surroundings.secrets.maskValue(value) });
  }

  /** Takes a name's value away from placeholders, if this step gave it. It stays among the outputs. */
  forget(name: string, reader: Step): void {
    if (this.#readers.get(name) === reader) delete this.#values[name];
  }

  append(name: string, item: Value): void {
    const list = this.outputs[name];
    if (!Array.isArray(list))
      throw new Failure('invalid_value', `${name} is not a list, so nothing can be appended to it`);
    this.#count(name, item);
    list.push(item);
    if (this.surroundings.secrets.appearIn(item)) this.#holdingSecrets.add(name);
    this.surroundings.onOutput?.({ name, value: this.surroundings.secrets.maskValue(item), appended: true });
  }

  /** Gives a loop's variable its value while the work goes on. */
  async with<T>(name: string, value: Value, work: () => Promise<T>): Promise<T> {
    const hidden = this.#values[name];
    this.#bind(name, value);
    try {
      return await work();
    } finally {
      if (hidden === undefined) delete this.#values[name];
      else this.#bind(name, hidden);
    }
  }

  /** The part of a name's value that a path such as `row.Amount` leads to, as far as it leads through objects and lists. */
  #reachedBy(path: Expression['paths'][number]): Value | undefined {
    let value: Value = this.#values;
    for (const key of path) {
      if (typeof value !== 'object' || !value || typeof key === 'object') break;
      if (!Object.hasOwn(value, key)) return Array.isArray(value) ? value : undefined;
      value = (value as Record<string, Value>)[key] as Value;
    }
    return value;
  }

  #bind(name: string, value: Value): void {
    this.#values[name] = value;
    if (this.surroundings.secrets.appearIn(value)) this.#holdingSecrets.add(name);
    else this.#holdingSecrets.delete(name);
  }

  #count(name: string, added: Value): void {
    this.#outputBytes.set(name, (this.#outputBytes.get(name) ?? 0) + JSON.stringify(added).length);
    if ([...this.#outputBytes.values()].reduce((a, b) => a + b) > LIMITS.outputBytes)
      throw new Failure('limit_exceeded', `A run's outputs may have at most ${LIMITS.outputBytes / 2 ** 20} MB`);
  }

  #parsed(placeholder: string): Expression | string {
    if (!this.#expressions.has(placeholder)) this.#expressions.set(placeholder, parseExpression(placeholder));
    return this.#expressions.get(placeholder) as Expression | string;
  }

  /** A misspelt column is the likeliest cause, so the right ones are named. */
  #explain(reason: string, { names: [name = ''] }: Expression): string {
    const value = this.#values[name];
    const isRow = value && typeof value === 'object' && !Array.isArray(value);
    if (!isRow || !reason.startsWith('undefined variable')) return reason;
    return `${name} has only ${Object.keys(value)
      .map((key) => `"${key}"`)
      .join(', ')}`;
  }
}
