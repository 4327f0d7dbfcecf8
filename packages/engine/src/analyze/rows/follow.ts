// Puts the loop's placeholders wherever a step has the words of the row that was shown.

import {
  type Frame,
  literal,
  mapTargetTemplates,
  mapTemplates,
  paramsIn,
  parseTemplate,
  type Step,
  type Target,
  type UiStep,
} from '@reprise/schema';
import { BUTTONS, ITEMS, MENU_ITEMS, PROSE } from '../../desktop/tree/roles.ts';
import { describeStep } from '../../replay/actions/table.ts';
import { isInSheet, nearOf } from '../../target/target.ts';
import { gist, sameCaption, tidy } from '../../text/compare.ts';
import { quote } from '../../text/quote.ts';
import { AnalysisError } from '../error.ts';
import { templateOf } from '../outcome/outcome.ts';
import { enteredText, type StepDraft } from '../steps.ts';
import {
  type Cell,
  frameOf,
  holdsWord,
  isInTable,
  liesInRow,
  placeholderOf,
  SHORTEST_INSIDE,
  type ShownRow,
} from './shown-row.ts';

/** Changes the plain parts of a template, and leaves its placeholders. */
const mapPlainParts = (template: string, change: (text: string) => string): string =>
  parseTemplate(template)
    .map((part) => ('text' in part ? change(part.text) : `{{${part.param}}}`))
    .join('');

/** Whether two texts are one value in two spellings, such as `1250` and `1,250.00`. */
function isRespelled(a: string, b: string): boolean {
  const digits = (text: string) =>
    /\p{L}{2}/u.test(text) ? '' : text.replace(/[.,]0{1,2}(?!\d)/, '').replace(/\D/g, '');
  return (gist(a) !== '' && gist(a) === gist(b)) || (digits(a) !== '' && digits(a) === digits(b));
}

export class RowFollower {
  readonly #texts: string[];
  /** The column that each text was typed from. */
  readonly #entered = new Map<string, Cell>();

  constructor(
    private readonly row: ShownRow,
    private readonly variable: string,
    private readonly frames: Frame[],
    private readonly keepLiteral: number[],
  ) {
    this.#texts = row.cells.map(({ text }) => text);
  }

  /** The texts that can be told to come from the row, by their placeholders. */
  get values(): Record<string, string> {
    const cells = this.row.cells.filter((it) => it === this.#cellWith(it.text) && !it.isConstant);
    return Object.fromEntries(cells.map((it) => [placeholderOf(this.variable, it), it.text]));
  }

  /** `steps` are those of the drafts, with their parameters. Those before the frame `from` are done once. */
  follow(steps: UiStep[], drafts: StepDraft[], from: number): UiStep[] {
    return steps.map((step, i) => {
      if ((step.frames?.[0] ?? 0) < from) return step;
      if (step.action !== 'window') return this.#withDoubts(this.#step(step, drafts[i] as StepDraft));
      // A window that the round itself opens may be the row's own, such as its file.
      const opened = steps
        .slice(0, i)
        .some((it) => 'effect' in it && it.effect?.opened?.key === step.key && (it.frames?.[0] ?? 0) >= from);
      return opened ? mapTemplates(step, (template) => this.#inside(template)) : step;
    });
  }

  #step(step: UiStep, draft: StepDraft): UiStep {
    const { target, to } = step as { target?: Target; to?: Target };
    const isLiteral = step.frames?.some((it) => this.keepLiteral.includes(it));
    const bare = { ...step, target: undefined, to: undefined } as unknown as UiStep;
    const rest = mapTemplates(bare, (template, field) => {
      const isEntered = (step.action === 'type' && field === 'text') || (step.action === 'adjust' && field === 'value');
      if (isEntered) return isLiteral ? template : this.#typed(template, target, draft);
      const isAboutValue = ['equals', 'value', 'chosen', 'selection'].includes(field);
      return (isAboutValue && this.#whole(template)) || this.#inside(template);
    });
    return { ...rest, target: target && this.#target(target, draft), to: to && this.#target(to, draft) } as UiStep;
  }

  /** Warns of words that the row has too, where that may be by chance and so they were left as they are. */
  #withDoubts(step: UiStep): UiStep {
    if (step.frames?.some((it) => this.keepLiteral.includes(it))) return step;
    const plain = parseTemplate(enteredText(step) ?? '').flatMap((part) =>
      'text' in part ? part.text.split(/\s+/) : [],
    );
    const picked =
      step.action === 'click' && !nearOf(step.target).some((it) => paramsIn(it).length) && step.target.name;
    const cell = this.row.cells.find(
      ({ text, isConstant }) => !isConstant && (text === picked || plain.some((word) => isRespelled(word, text))),
    );
    if (!cell) return step;
    const doubt = `it cannot be told whether ${quote(cell.text)} came from the column ${quote(cell.column)}, so it stays the same in every round. If it did, write ${this.#placeholder(cell)} there`;
    return { ...step, warning: [step.warning, doubt].filter(Boolean).join('; ') };
  }

  /** Follows the row's own words inside a longer text, such as a title. */
  #inside(template: string): string {
    const values = Object.entries(this.values).filter(
      ([, text]) => text.length >= SHORTEST_INSIDE || (text === this.row.key.text && /\p{L}/u.test(text)),
    );
    return mapPlainParts(template, (text) => templateOf(text, values, (part) => part));
  }

  /** A learned line may tell of cells that no step used. Another row may have them spelled otherwise, or empty. */
  loosen(step: Step): Step {
    if (step.action !== 'expect' || !step.learned) return step;
    const words = this.row.cells.filter(({ text, isConstant }) => !isConstant && /\p{L}{2}/u.test(text));
    const blank = (text: string) =>
      templateOf(
        text,
        words.map((it) => ['*', it.text]),
        (part) => part,
      ).replaceAll('{{*}}', '*');
    return mapTemplates(step, (template, field) =>
      field === 'appears' || field === 'page'
        ? mapPlainParts(template, blank)
        : field === 'title'
          ? template
          : this.#inside(template),
    );
  }

  #placeholder(cell: Cell): string {
    return `{{${placeholderOf(this.variable, cell)}}}`;
  }

  #cellWith(text: string): Cell | undefined {
    const cells = this.row.cells.filter((it) => it.text === tidy(text));
    return this.#entered.get(tidy(text)) ?? (cells.length > 1 ? cells.find((it) => it === this.row.key) : cells[0]);
  }

  #whole(template: string): string | undefined {
    const cell = this.#cellWith(template);
    return cell && this.#placeholder(cell);
  }

  #typed(template: string, field: Target | undefined, draft: StepDraft): string {
    const isWhole = !paramsIn(template).length && !/[\t\n]./s.test(template);
    const followLine = (line: string) => {
      const value = tidy(line);
      const fitting = this.row.cells.filter(
        ({ text, column }) => text === value && column === (draft.column ?? column),
      );
      const captions = [field?.column, field?.label, field?.name];
      const named = fitting.filter(({ column }) => captions.some((it) => it && sameCaption(it, column)));
      const [cell, rival] = named.length ? named : fitting;
      if (cell && rival)
        throw new AnalysisError(
          `each: it cannot be told whether ${quote(value)} was typed from the column ${quote(cell.column)} or ${quote(rival.column)}. Show a row in which they differ`,
        );
      if (cell) {
        this.#entered.set(value, cell);
        return `${/^\s*/.exec(line)?.[0]}${this.#placeholder(cell)}${/\s*$/.exec(line)?.[0]}`;
      }
      const alike = isWhole && this.row.cells.find(({ text }) => isRespelled(text, value));
      if (alike)
        throw new AnalysisError(
          `each: ${quote(value)} was typed, and the row's ${quote(alike.column)} is ${quote(alike.text)}. Type it as the table has it, or make it a parameter`,
        );
      const twice = this.row.cells.find(
        (it) => it.text.length >= SHORTEST_INSIDE && holdsWord(line, it.text) && !this.#cellWith(it.text),
      );
      if (twice)
        throw new AnalysisError(
          `each: ${quote(twice.text)} is in several columns of the row. Show a row in which they differ`,
        );
      return this.#inside(literal(line));
    };
    return mapPlainParts(template, (text) => text.replace(/[^\t\n]+/g, followLine));
  }

  #target(target: Target, draft: StepDraft): Target {
    const isInSource = frameOf(draft, this.frames)?.window?.id === this.row.table.window.id;
    const refuse = (fault: string) => new AnalysisError(`each: ${quote(describeStep(draft.step))} ${fault}`);
    const isPointedAt = draft.step.action !== 'type' && draft.step.action !== 'key';
    const isInRow = isInSource && liesInRow(target, this.#texts);
    if (isInSource && !isInRow && isPointedAt && this.row.others.some((texts) => liesInRow(target, texts)))
      throw refuse(`is in another row than ${quote(this.row.key.text)}. Show the work on one row only`);

    const followed = mapTargetTemplates(target, (template, field) => {
      if (field === 'column') return template;
      if (field === 'label') return (isInRow && this.#whole(template)) || template;
      if (field === 'near') return this.#whole(template) ?? this.#inside(template);
      return template === target.name ? this.#name(target, draft, isInRow) : this.#inside(template);
    });
    const follows = (template = '') => paramsIn(template).length > 0;
    if (isInSheet(target) && target.cell && !target.cell.newRow && !isInRow && !nearOf(followed).some(follows)) {
      // Keys go to wherever the click before them has put the cursor, which in each round is another cell.
      if (!isPointedAt) return { ...target, name: undefined, near: undefined, cell: undefined, column: undefined };
      if (draft.step.action === 'click')
        throw refuse(
          'would go to the same cell for every row. Give the sheet a header row, and click in the shown row or the first empty one',
        );
    }
    const isNamedByRow = follows(followed.label) || (follows(followed.name) && !followed.byLabel);
    if (isInRow && !isNamedByRow) {
      // Words that are only a part of a cell, or the same in all rows, cannot lead to another row.
      const near = nearOf(followed).filter((it) => /^\{\{[^{}]+\}\}$/.test(it));
      const isKeyBeside = draft.row?.includes(this.row.key.text);
      if (!near.length && !isKeyBeside)
        throw refuse('is known by no whole cell of its row, so it cannot be found in another');
      const hasOtherKey = near[0] !== nearOf(followed)[0];
      if (followed.cell && hasOtherKey)
        followed.cell = { ...followed.cell, keyColumn: undefined, keyHeader: undefined };
      followed.near = near.length ? near : [this.#placeholder(this.row.key)];
    }
    const isOtherElement = isNamedByRow || nearOf(followed).some(follows);
    return isOtherElement && followed.dom
      ? { ...followed, dom: { ...followed.dom, id: undefined, name: undefined } }
      : followed;
  }

  /** "Approve" stays "Approve" even where another row says "Revoke". The name of an item or an option is data. */
  #name(target: Target, { step }: StepDraft, isInRow: boolean): string {
    const { name = '', role = '', ancestors = [] } = target;
    const cell = this.#cellWith(name);
    const isOption =
      role === '' ||
      role === 'radio button' ||
      ('effect' in step && step.effect?.fills) ||
      (MENU_ITEMS.has(role) && ancestors.some((it) => it.role === 'combo box'));
    if (cell && (isOption || ((ITEMS.has(role) || PROSE.has(role)) && (isInRow || isInTable(target) || cell.isOwn))))
      return this.#placeholder(cell);
    if (cell)
      return cell === this.row.key || (role === 'link' && !target.near && cell.isOwn) ? this.#placeholder(cell) : name;
    const isNamedAfterRow = holdsWord(name, this.row.key.text) || (isInRow && !BUTTONS.has(role));
    return isNamedAfterRow ? this.#inside(name) : name;
  }
}
