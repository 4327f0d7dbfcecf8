/** Every phrase of a human language that Reprise looks for on a screen. Add a language here. */
export const PHRASES = {
  /** The title of a document that was never saved. The two groups are its words, without its number. */
  newDocument:
    /^(untitled|unsaved|unnamed|new|unbenannt|sans titre|sem título|sin título)( ?document| ?file)?[ -]?\d*(?= [-–—] |$)/i,
  /** The title of a browser's window when a server or the browser says that a request failed. */
  errorPage:
    /^((error:? )?([45]\d\d\W* )?((internal )?server error( \(500\))?|bad (gateway|request)|service (temporarily )?unavailable|gateway time-?out|forbidden|unauthorized|(page )?not found|method not allowed|too many requests)|error( [45]\d\d)?|problem loading page|server not found) [-–—] [^-–—]+$/i,
  /** A prompt in a terminal. */
  asksForSecret: /(pass(word|phrase|code)|\bPIN\b|secret|token)[^\n]*[:?] *$/i,
  /** The name of a browser's address bar. */
  addressBar: /address/i,
  /** What ends a word in the plural. */
  pluralEnding: /s$/,

  // A file manager's menu items and buttons, as `caption` spells them.
  rename: /^rename$/,
  newFolder: /^(create|new|create new) folder$/,
  newFile: /^empty (file|document)$/,
  cut: /^cut$/,
  paste: /^paste$/,
  parentFolder: /^open parent$/,
  confirmsName: /^(rename|create|ok)$/,
};
