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
  /** What the helpers print that some distributions call for an unknown command. */
  commandNotFound: /^(Command '.+' not found|\S+: command not found)/,
  /** The name of a browser's address bar. */
  addressBar: /address/i,
  /** A length of time in a question, as in "changes from the last 12 seconds". */
  duration: /\b(\d+ )?(seconds?|minutes?|hours?|Sekunden?|Minuten?|Stunden?)\b/gi,
  /** The name of a document that was never saved, inside a question. */
  newDocumentName: /\b(untitled|unsaved|unnamed|unbenannt)( document| file)? ?\d+/gi,
  /** A button that closes a browser's offer without taking it up, as `caption` spells it. */
  dismiss: /^(close|not now|no,? thanks|schließen|jetzt nicht|fermer|plus tard|cerrar|ahora no)$/,
  /** The way through a spreadsheet's menus to the item that replaces a formula with its result. */
  formulaToValue: ['Data', 'Calculate', 'Formula to Value'],
  /** What a window says while it waits for its content. */
  loading:
    /^(loading|please wait|searching|saving|wird geladen|lädt|bitte warten|chargement|cargando)( \p{L}+){0,2} ?(\.{3}|…)?$/iu,
  /** A control that brings a table's next rows, as `caption` spells it. */
  nextPage: /^(go to )?(next|older|weiter|nächste|suivante?|siguiente|(load|show) more|[›»>→]+$)/,
  /** A control that may well leave a table as it was. */
  refresh: /^(refresh|reload|update|search|aktualisieren|neu laden|actualiser|actualizar)/,
  /** What stands before the sums in a table's last row. */
  total: /^(grand |sub)?(totals?|totale|totaal|sum|summe|gesamt|suma|somme|итого|合计|合計):?$/i,
  /** What a cell says in a column that stands for a tick box. A ticked box in a cell is read as `true`. */
  yes: /^(yes|y|true|on|x|1|[✓✔☑✅]\ufe0f?|ja|wahr|oui|vrai|s[ií])$/iu,
  no: /^(no|n|false|off|0|[-–—✗✘☐❌]|nein|falsch|non|faux)$/iu,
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
