"""A GTK app that later versions change. Each press of a button or menu item adds its name to ~/pressed.txt."""
import json
import sys
from pathlib import Path

import gi

gi.require_version('Gtk', '3.0')
from gi.repository import GLib, Gtk

GLib.set_prgname('orders')
look = json.loads((Path.home() / 'orders.json').read_text())
window = Gtk.Window(title='Orders', default_width=1700, default_height=900)
column = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=20)
status = Gtk.Label()


def pressed(_widget, name):
    with open(Path.home() / 'pressed.txt', 'a') as log:
        print(name, file=log)
    status.set_text(f'{name}: done')


bar = Gtk.MenuBar()
for title, names in look['menus'].items():
    header = Gtk.MenuItem(label=title, submenu=Gtk.Menu())
    for name in names:
        item = Gtk.MenuItem(label=name)
        item.connect('activate', pressed, name)
        header.get_submenu().append(item)
    bar.append(header)
column.add(bar)
for name in ('Printer', look['button'], 'Delete order'):
    button = Gtk.Button.new_from_icon_name('printer-symbolic', Gtk.IconSize.DND) if name == 'Printer' else Gtk.Button(label=name)
    button.set_halign(Gtk.Align.END)
    button.connect('clicked', pressed, name)
    column.add(button)
column.add(status)
window.add(column)
window.connect('destroy', lambda _: sys.exit())
window.show_all()
if look.get('tip'):
    tip = Gtk.MessageDialog(transient_for=window, modal=True, title='Tip of the day', text='Orders can be printed.', buttons=Gtk.ButtonsType.CLOSE)
    tip.connect('response', lambda dialog, _: dialog.destroy())
    tip.show()
Gtk.main()
