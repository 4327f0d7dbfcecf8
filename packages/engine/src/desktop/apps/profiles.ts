// The apps that Reprise knows by name. Other code asks for a profile, and goes by what that says.

export interface AppProfile {
  kind: 'browser' | 'terminal' | 'file manager' | 'editor' | 'launcher' | 'other';
  /** What draws its content, where that decides how it has to be started. */
  webEngine?: 'chromium' | 'gecko';
  /** What a person can do if it shows no accessibility tree. */
  treeRemedy?: string;
}

const CHROMIUM_REMEDY = 'restart it with ACCESSIBILITY_ENABLED=1 and the flag --force-renderer-accessibility';
const GECKO_REMEDY = 'restart it with GNOME_ACCESSIBILITY=1';

/** By a window's class or a command's name. The first that fits counts. */
const PROFILES: [RegExp, AppProfile][] = [
  [/^u?xterm$|rxvt/i, { kind: 'terminal', treeRemedy: 'use a terminal that has one, such as xfce4-terminal' }],
  [
    /terminal|term$|terminator|terminology|konsole|alacritty|kitty|tilix|^st(-256color)?$|sakura|guake|yakuake|ghostty|^kgx$|gnome\.console/i,
    { kind: 'terminal' },
  ],
  [
    /chromium|chrome|brave|vivaldi|microsoft-edge/i,
    { kind: 'browser', webEngine: 'chromium', treeRemedy: CHROMIUM_REMEDY },
  ],
  [/firefox|librewolf/i, { kind: 'browser', webEngine: 'gecko', treeRemedy: GECKO_REMEDY }],
  [/thunderbird|navigator/i, { kind: 'other', webEngine: 'gecko', treeRemedy: GECKO_REMEDY }],
  [/electron|^code(-oss|-insiders)?$|codium/i, { kind: 'other', webEngine: 'chromium', treeRemedy: CHROMIUM_REMEDY }],
  [/office/i, { kind: 'other', treeRemedy: 'install libreoffice-gtk3 and restart it with SAL_USE_VCLPLUGIN=gtk3' }],
  [/thunar|nautilus|dolphin|nemo|caja|pcmanfm/i, { kind: 'file manager' }],
  [/mousepad|gedit|text-?editor|kate|kwrite|xed|pluma|featherpad|leafpad/i, { kind: 'editor' }],
  [/appfinder|^rofi$|krunner|ulauncher|whiskermenu|^wrapper-2/i, { kind: 'launcher' }],
];

/** Takes a window, or a `window` step, which may name only its app. */
export function profileOf(window: { class?: string; app?: string } | undefined): AppProfile {
  const name = window?.class ?? window?.app ?? '';
  return PROFILES.find(([names]) => names.test(name))?.[1] ?? { kind: 'other' };
}

export const isBrowser = (window: Parameters<typeof profileOf>[0]): boolean => profileOf(window).kind === 'browser';
export const isTerminal = (window: Parameters<typeof profileOf>[0]): boolean => profileOf(window).kind === 'terminal';

/** A terminal's arguments, with another folder in the flag that names one. */
export const withWorkingFolder = (args: string[], cwd: string): string[] =>
  args.map((arg) => arg.replace(/^(--work(ing-directory|dir))=.*/s, (_, flag) => `${flag}=${cwd}`));

/** The commands that a general word in a `window` step may stand for, the likeliest first. */
export const APP_ALIASES: Record<string, string[]> = {
  terminal: ['xfce4-terminal', 'gnome-terminal', 'konsole', 'mate-terminal', 'lxterminal', 'qterminal', 'xterm'],
  'file manager': ['thunar', 'nautilus', 'dolphin', 'nemo', 'caja', 'pcmanfm', 'pcmanfm-qt'],
  editor: ['mousepad', 'gedit', 'gnome-text-editor', 'kate', 'xed', 'pluma', 'featherpad'],
  browser: ['google-chrome', 'chromium', 'chromium-browser', 'firefox', 'firefox-esr'],
  chrome: ['google-chrome', 'google-chrome-stable', 'chromium', 'chromium-browser'],
  chromium: ['chromium', 'chromium-browser'],
  firefox: ['firefox', 'firefox-esr'],
  'firefox-esr': ['firefox-esr', 'firefox'],
};

/** What a throw-away desktop takes over from the user's settings. None of it leads to a running instance. */
export const SETTINGS_WORTH_COPYING = [
  'user-dirs.dirs',
  'mimeapps.list',
  'dconf/user',
  'glib-2.0/settings',
  'gtk-3.0/settings.ini',
  'fontconfig',
  'git',
  'libreoffice/4/user/registrymodifications.xcu',
];

const PROFILE_FLAG = /^(--user-data-dir|--profile-directory|-env:UserInstallation|--?profile|-P)(=|$)/;

/**
 * An app's arguments without the profile that they name, since the instance that has it open would take the request.
 * A browser with no arguments gets a profile of Reprise's own anyway.
 */
export function withOwnProfile({ app, args }: { app: string; args?: string[] }, folder: string): string[] | undefined {
  const { kind, webEngine } = profileOf({ app });
  if (!args || (!webEngine && !/office/i.test(app))) return args;
  const isProfile = (i: number) => PROFILE_FLAG.test(args[i] ?? '') || PROFILE_FLAG.exec(args[i - 1] ?? '')?.[2] === '';
  const others = args.filter((_, i) => !isProfile(i));
  if (kind !== 'browser') return others;
  return [
    ...(webEngine === 'gecko' ? ['--profile', folder] : ['--no-first-run', '--no-default-browser-check']),
    ...others,
  ];
}
