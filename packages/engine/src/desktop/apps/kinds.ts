// The kinds of app that get treatment of their own, told by a window's class or a command's name.
const TERMINALS =
  /terminal|term$|terminator|terminology|konsole|alacritty|kitty|tilix|rxvt|^st(-256color)?$|sakura|guake|yakuake|ghostty|^kgx$|gnome\.console/i;
const CHROMIUMS = /chromium|chrome|brave|vivaldi|microsoft-edge/i;
const FIREFOXES = /firefox|librewolf/i;
const SHELLS = /^-?(ba|z|da|k|a|fi|t?c|mk)?sh$/;

export const isTerminal = (name = ''): boolean => TERMINALS.test(name);
export const isChromium = (name = ''): boolean => CHROMIUMS.test(name);
const isFirefox = (name = ''): boolean => FIREFOXES.test(name);
export const isBrowser = (name = ''): boolean => isChromium(name) || isFirefox(name);
export const isShell = (program = ''): boolean => SHELLS.test(program);
