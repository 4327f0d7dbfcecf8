// The YAML editor. It is bundled by itself, and loaded only by the page that shows it.

import type { CompletionContext } from '@codemirror/autocomplete';
import { yaml, yamlLanguage } from '@codemirror/lang-yaml';
import { defaultHighlightStyle, HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { type Diagnostic, linter, lintGutter, setDiagnostics } from '@codemirror/lint';
import { basicSetup, EditorView } from 'codemirror';
import { completionsAt } from './complete.ts';
import { commentLinesIn, faultsIn } from './lint.ts';
import { type JsonSchema, SchemaGuide } from './schema.ts';

export { changesBetween, mergeEdit, versionOf, withVersionOf } from './merge.ts';
export type { JsonSchema };

interface Options {
  text: string;
  schema: JsonSchema;
  label: string;
  onChange(text: string): void;
  onComments(lines: number[]): void;
}

export interface YamlEditor {
  setText(text: string): void;
  /** Marks the lines that the daemon's message names, and goes to the first. */
  showRefusal(message: string): void;
  close(): void;
}

const COLOURS = HighlightStyle.define(
  defaultHighlightStyle.specs.map(({ color, ...spec }) =>
    color ? { ...spec, color: `light-dark(${color}, color-mix(in srgb, ${color} 35%, white))` } : spec,
  ),
);

const FLOATING = { backgroundColor: 'var(--card)', color: 'var(--text)', borderColor: 'var(--edge)' };
const THEME = EditorView.theme({
  '&': { maxHeight: '62vh' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { font: '0.8rem / 1.6 var(--mono)' },
  '.cm-gutters': { backgroundColor: 'var(--sunken)', color: 'var(--muted)', borderColor: 'var(--line)' },
  '.cm-activeLine, .cm-activeLineGutter': { backgroundColor: '#8881' },
  '.cm-cursor': { borderColor: 'var(--text)' },
  '.cm-selectionBackground': { background: '#7c7cff50 !important' },
  '.cm-tooltip, .cm-panels, .cm-textfield': FLOATING,
  '.cm-button': { ...FLOATING, backgroundImage: 'none' },
  // CodeMirror draws these with data URLs, which the page's policy does not allow.
  '.cm-lintRange-error': { backgroundImage: 'none', textDecoration: 'underline wavy var(--bad)' },
  '.cm-lint-marker-error': { content: 'normal', borderRadius: '50%', backgroundColor: 'var(--bad)', scale: '0.6' },
});

export function openEditor(host: HTMLElement, { text, schema, label, onChange, onComments }: Options): YamlEditor {
  const guide = new SchemaGuide(schema);
  // The page's policy refuses a <style> element. Inside a shadow root, CodeMirror adopts a style sheet instead.
  const root = host.attachShadow({ mode: 'open' });
  const view = new EditorView({
    doc: text,
    parent: root,
    root,
    extensions: [
      basicSetup,
      yaml(),
      yamlLanguage.data.of({ autocomplete: (context: CompletionContext) => completionsAt(context, guide) }),
      linter(({ state }) => faultsIn(state.doc.toString(), guide)),
      lintGutter(),
      syntaxHighlighting(COLOURS),
      THEME,
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && report(state.doc.toString())),
    ],
  });

  function report(changed: string): void {
    onChange(changed);
    onComments(changed.includes('#') ? commentLinesIn(changed) : []);
  }
  report(text);

  return {
    setText: (insert) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } }),
    showRefusal(message) {
      const { doc } = view.state;
      const faults = message.split('; ').flatMap((part): Diagnostic[] => {
        const number = Number(/\bline (\d+): /.exec(part)?.[1]);
        if (!number || number > doc.lines) return [];
        return [{ from: doc.line(number).from, to: doc.line(number).to, severity: 'error', message: part }];
      });
      if (!faults[0]) return;
      view.dispatch(setDiagnostics(view.state, faults), { selection: { anchor: faults[0].to }, scrollIntoView: true });
    },
    close: () => view.destroy(),
  };
}
