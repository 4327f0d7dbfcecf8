import type { Element, Tree } from '../../desktop/ports/accessibility.ts';
import { optionOf } from '../../desktop/tree/chosen.ts';
import { FIELDS } from '../../desktop/tree/roles.ts';
import { cannotTell, observe, valueIfPresent } from '../../observation.ts';
import type { Control } from '../locator.ts';

export function controlOf(tree: Tree, element: Element): Control {
  return {
    state: (progress) => observe(tree.afresh(element, progress).state()),
    focus: (progress) => observe(tree.afresh(element, progress).focus()),
    async text(progress) {
      const now = tree.afresh(element, progress);
      const role = await observe(now.role());
      return valueIfPresent(role) === 'password text'
        ? cannotTell('a password field is never read')
        : observe(textOf(now));
    },
  };
}

async function textOf(element: Element): Promise<string | undefined> {
  const role = await element.role();
  if (role === 'password text' || !(await element.state())) return undefined;
  if (role === 'combo box') {
    const chosen = await optionOf(element);
    if (chosen) return chosen.words();
  }
  const text = await element.text();
  if (text !== undefined && !text.includes('\ufffc') && (text || FIELDS.has(role) || role === 'table cell'))
    return text;
  const value = await element.value();
  if (value !== undefined && text === undefined) return String(value);
  if (!text) return element.words();
  // Each of these marks stands for a child.
  const children = await element.children();
  const kinds = await Promise.all(children.map((child) => child.role()));
  const inner = await Promise.all(children.filter((_, i) => kinds[i] !== 'static').map(textOf));
  return text.replace(/\ufffc/g, () => inner.shift() ?? '');
}
