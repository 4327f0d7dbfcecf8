// The languages that OCR reads besides English. Their data is that of the system's Tesseract packages.

import { existsSync, readdirSync } from 'node:fs';
import { basename } from 'node:path';

export interface OcrLanguages {
  folder: string;
  /** Tesseract's names, such as `rus` and `chi_sim`. */
  names: string[];
}

const DATA_FOLDERS = [
  '/usr/share/tesseract-ocr/5/tessdata',
  '/usr/share/tesseract-ocr/4.00/tessdata',
  '/usr/share/tesseract/tessdata',
  '/usr/share/tessdata',
];

/** Writing systems that Unicode knows only by their parts. */
const MIXED_SCRIPTS: Record<string, string[]> = {
  Hans: ['Hani'],
  Hant: ['Hani'],
  Jpan: ['Hani', 'Hira', 'Kana'],
  Kore: ['Hang'],
};

const localeOf = (name: string): Intl.Locale => new Intl.Locale(name.slice(0, 3)).maximize();

/** Those of `REPRISE_OCR_LANGUAGES`, or else that of the locale if its data is installed. */
export function ocrLanguagesOf(env: NodeJS.ProcessEnv): OcrLanguages | undefined {
  const folder = [env.TESSDATA_PREFIX ?? '', ...DATA_FOLDERS].find(existsSync) ?? '';
  const installed = (folder ? readdirSync(folder) : [])
    .filter((file) => /^[a-z]{3}(_[a-z]+)?\.traineddata$/.test(file))
    .map((file) => basename(file, '.traineddata'));
  const [spoken] = (env.LC_ALL || env.LC_MESSAGES || env.LANG || '').split(/[_.@]/);
  const asked = env.REPRISE_OCR_LANGUAGES?.toLowerCase().match(/[^\s,+]+/g);
  const names = (asked ?? installed.filter((it) => localeOf(it).language === spoken)).filter((it) => it !== 'eng');
  const missing = names.find((it) => !installed.includes(it));
  if (missing)
    throw new Error(
      `REPRISE_OCR_LANGUAGES: there is no data for "${missing}". Languages have Tesseract's names, such as deu, and packages such as tesseract-ocr-deu`,
    );
  return names.length ? { folder, names } : undefined;
}

/** Matches each character that these languages add to what can be read. */
export function lettersOf(languages: OcrLanguages | undefined): RegExp | undefined {
  const scripts = languages?.names.flatMap((name) => {
    const { script = 'Latn' } = localeOf(name);
    return MIXED_SCRIPTS[script] ?? script;
  });
  return scripts && new RegExp(`[${scripts.map((it) => `\\p{Script_Extensions=${it}}`).join('')}]`, 'gu');
}
