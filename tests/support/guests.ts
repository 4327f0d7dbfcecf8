import type { TestDesktop } from './desktop.ts';
import type { createPerson } from './person.ts';
import { until } from './wait.ts';

/** The tutorial's demonstration: a person adds Alder to the end of `file`, which Mousepad shows, and saves it. */
export async function addGuest(desktop: TestDesktop, person: ReturnType<typeof createPerson>, file: string) {
  await person.click({ role: 'text' });
  await person.press('ctrl+End');
  await person.type('Alder');
  await person.press('Return');
  await person.click({ role: 'menu', name: 'File' });
  await person.click({ role: 'menu item', name: /^Save\s*$/ });
  await until('the saved list', () => desktop.read(file)?.includes('Alder'));
}
