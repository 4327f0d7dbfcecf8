import type { TestDesktop } from './desktop.ts';
import { createPerson } from './person.ts';

/** A person writes in an open Mousepad, and saves the note as ~/monday.txt. */
export async function saveNote(desktop: TestDesktop, note: string) {
  const person = createPerson(desktop);
  await person.click({ role: 'text' });
  await person.type(note);
  await person.click({ role: 'menu', name: 'File' });
  await saveFromMenu(desktop, person);
}

/** The second half of that, from the open File menu on. */
export async function saveFromMenu(desktop: TestDesktop, person: ReturnType<typeof createPerson>) {
  await person.click({ role: 'menu item', name: /^Save As/ });
  await desktop.place(/Save As/);
  await person.see({ role: 'push button', name: 'Cancel' });
  await person.press('ctrl+a');
  await person.type('~/monday.txt');
  await person.press('Return');
  await desktop.window(/monday\.txt/);
}
