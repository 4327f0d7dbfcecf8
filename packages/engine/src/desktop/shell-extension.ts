// What `reprise setup` needs of the GNOME back end, which only desktop/ may import.
export { extensionFolder, installation, installExtension, shellVersion, TESTED_SHELLS } from './gnome/install.ts';
