// The toolkits' own galleries and, where Debian has none, an app that is full of controls.
import { rmSync } from 'node:fs';
import { machine } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { spawnTied } from '@reprise/engine/desktop/children';
import { prepareOffice } from '../../support/apps.ts';
import type { TestDesktop } from '../../support/desktop.ts';
import { until } from '../../support/wait.ts';
import type { Drift } from '../drifts.ts';
import { eyeOverPipes } from '../eyes/eye.ts';
import type { Gallery } from './gallery.ts';

const eyeFile = (name: string) => fileURLToPath(new URL(`../eyes/${name}`, import.meta.url));
const QT5_EXAMPLES = `/usr/lib/${machine()}-linux-gnu/qt5/examples/widgets`;
const SWING_SET = '/usr/share/doc/openjdk-17-jre-headless/demo/jfc/SwingSet2/SwingSet2.jar';
const WINDOW_BUTTONS = /^(close|minimize|maximize|quit|exit|ok|cancel|help|apply)\b|website/i;

function startEye({ env, home }: TestDesktop, command: string, args: string[]) {
  return eyeOverPipes(spawnTied(command, args, { env, cwd: home, stdio: ['pipe', 'pipe', 'ignore'] }));
}

const withTree = (desktop: TestDesktop, title: RegExp) => ({
  title,
  eye: async (window: number) => startEye(desktop, '/usr/bin/python3', [eyeFile('tree.py'), String(window)]),
});

const qtSettings = (drift?: Drift) =>
  ({
    restyled: { QT_STYLE_OVERRIDE: 'adwaita-dark', QT_FONT_DPI: '125' },
    scaled: { QT_SCALE_FACTOR: '1.5', QT_FONT_DPI: '96' },
  })[drift] ?? {};

const widgetFactory = (version: number, page: string): Gallery => ({
  toolkit: `GTK ${version}`,
  name: `widget factory, ${page}`,
  page,
  avoid: new RegExp(`${WINDOW_BUTTONS.source}|^Page \\d|link button`, 'i'),
  drawsPopups: true,
  async start(desktop) {
    desktop.launch(`gtk${version}-widget-factory`, [], { GSK_RENDERER: 'cairo' });
    return withTree(desktop, /widget.factory/i);
  },
});

const gtkDemo = (version: number, demo: string, title: RegExp): Gallery => ({
  toolkit: `GTK ${version}`,
  name: `demo, ${demo}`,
  avoid: WINDOW_BUTTONS,
  async start(desktop) {
    desktop.launch(`gtk${version}-demo`, [`--run=${demo}`], { GSK_RENDERER: 'cairo' });
    return withTree(desktop, title);
  },
});

const gimp: Gallery = {
  toolkit: 'GTK 2',
  name: 'GIMP',
  avoid: WINDOW_BUTTONS,
  async start(desktop, drift) {
    rmSync(join(desktop.env.XDG_CONFIG_HOME, 'GIMP'), { recursive: true, force: true });
    const restyled = drift === 'restyled';
    desktop.write(
      '../config/GIMP/2.10/gimprc',
      `(theme "${restyled ? 'Dark' : 'Light'}")\n(check-updates no)\n(toolbox-groups no)`,
    );
    desktop.write('../config/GIMP/2.10/gtkrc', `gtk-font-name = "DejaVu Sans ${restyled ? 13 : 10}"`);
    desktop.launch('gimp', ['--no-splash', '--no-fonts'], { GTK_MODULES: 'gail:atk-bridge' });
    return withTree(desktop, /^GNU Image/);
  },
};

const qt5 = (path: string, title: RegExp): Gallery => ({
  toolkit: 'Qt 5',
  name: path,
  avoid: WINDOW_BUTTONS,
  async start(desktop, drift) {
    desktop.launch(join(QT5_EXAMPLES, path, path.split('/').at(-1)), [], qtSettings(drift));
    return withTree(desktop, title);
  },
});

const qt6 = (page: string): Gallery => ({
  toolkit: 'Qt 6',
  name: `qt6ct, ${page}`,
  page,
  avoid: WINDOW_BUTTONS,
  async start(desktop, drift) {
    desktop.launch('qt6ct', [], qtSettings(drift));
    return withTree(desktop, /^Qt6 Configuration/);
  },
});

const swing = (page: string): Gallery => ({
  toolkit: 'Swing',
  name: `SwingSet, ${page}`,
  page,
  avoid: /^J[A-Z]|demos?$|^Source Code/,
  async start(desktop, drift) {
    const font = { restyled: 15, scaled: 18 }[drift] ?? 12;
    const fonts = ['control', 'user', 'system'].map((it) => `-Dswing.plaf.metal.${it}Font=Dialog-${font}`);
    const bridge = '-Djavax.accessibility.assistive_technologies=org.GNOME.Accessibility.AtkWrapper';
    desktop.launch('java', [
      bridge,
      '-Xbootclasspath/a:/usr/share/java/java-atk-wrapper.jar',
      ...fonts,
      '-jar',
      SWING_SET,
    ]);
    return withTree(desktop, /^SwingSet/);
  },
});

const tk = (demo: string): Gallery => ({
  toolkit: 'Tk',
  name: demo,
  avoid: /^(Enabled|classic|default|clam|alt)$/,
  async start(desktop, drift) {
    const eye = startEye(desktop, 'wish', [eyeFile('tk.tcl'), demo, drift ?? '']);
    return { title: /^Gallery$/, eye: async () => eye };
  },
});

const formatCells = (page: string): Gallery => ({
  toolkit: 'LibreOffice',
  name: `Format Cells, ${page}`,
  page,
  // Its tree has a second row of tabs that is never drawn, and the eye cannot tell the two apart.
  avoid: /^(Help|OK|Cancel|Reset|Numbers|Font|Font Effects|Alignment|Borders|Background|Cell Protection)$/,
  async start(desktop) {
    prepareOffice(desktop);
    await desktop.open('soffice', ['--norestore', '--nologo', '--calc'], /Calc$/);
    await until('the dialog', async () => {
      if ((await desktop.windows()).some(({ title }) => title === 'Format Cells')) return true;
      await desktop.run('xdotool', 'key', 'ctrl+1', 'sleep', 2);
    });
    return withTree(desktop, /^Format Cells/);
  },
});

export const NATIVE_GALLERIES: Gallery[] = [
  gimp,
  ...[3, 4].flatMap((version) => ['Page 1', 'Page 2', 'Page 3'].map((page) => widgetFactory(version, page))),
  ...[3, 4].flatMap((version) => [
    gtkDemo(version, 'sizegroup', /^Size Groups/),
    gtkDemo(version, 'sidebar', /^Stack Sidebar/),
  ]),
  gtkDemo(3, 'spinbutton', /^Spin Buttons/),
  // The spinners turn, so sorting by them would give the eye and the run another order each time.
  { ...gtkDemo(3, 'list_store', /^List Store/), avoid: /^Spinning$/ },
  qt5('gallery', /^Widget Gallery/),
  qt5('widgets/calculator', /^Calculator/),
  qt5('widgets/calendarwidget', /^Calendar/),
  qt5('widgets/groupbox', /^Group Boxes/),
  qt5('widgets/spinboxes', /^Spin Boxes/),
  qt5('widgets/validators', /^Validators/),
  qt5('widgets/lineedits', /^Line Edits/),
  qt5('widgets/sliders', /^Sliders/),
  qt5('layouts/basiclayouts', /^Basic Layouts/),
  // A larger font pushes the dates out of sight, and the eye cannot follow a column that a run scrolls to.
  { ...qt5('itemviews/customsortfiltermodel', /^Custom Sort/), avoid: /^Date$|^\d{4}-/ },
  qt5('itemviews/editabletreemodel', /^Editable Tree/),
  qt5('itemviews/spreadsheet', /^Spreadsheet/),
  qt5('richtext/textedit', /Rich Text$/),
  qt5('tools/regularexpression', /^QRegularExpression/),
  ...['Appearance', 'Fonts', 'Interface'].map(qt6),
  ...['JButton', 'JComboBox', 'JList', 'JOptionPane', 'JSlider', 'JTabbedPane', 'JTable'].map(swing),
  ...['button', 'check', 'radio', 'form', 'ttkbut', 'combo', 'labelframe', 'puzzle', 'search', 'spin'].map(tk),
  ...['Numbers', 'Font', 'Font Effects', 'Alignment', 'Borders', 'Cell Protection'].map(formatCells),
];
