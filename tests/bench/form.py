# A form of three fields and a tick box. Order writes its values to the file that is named on the command line.
import sys

import gi

gi.require_version('Gtk', '3.0')
from gi.repository import Gtk

window = Gtk.Window(title='Order form')
grid = Gtk.Grid(row_spacing=12, column_spacing=12, margin=24)
fields = [Gtk.Entry(width_chars=30) for _ in range(3)]
for row, (name, field) in enumerate(zip(['Name', 'Street', 'Town'], fields)):
    grid.attach(Gtk.Label(label=name, xalign=0, mnemonic_widget=field), 0, row, 1, 1)
    grid.attach(field, 1, row, 1, 1)
gift = Gtk.CheckButton(label='Gift')
button = Gtk.Button(label='Order')
status = Gtk.Label(xalign=0)
grid.attach(gift, 1, 3, 1, 1)
grid.attach(button, 0, 4, 1, 1)
grid.attach(status, 0, 5, 2, 1)


def order(_):
    with open(sys.argv[1], 'a') as file:
        print(*[field.get_text() for field in fields], gift.get_active(), sep=',', file=file)
    status.set_text('The order was received')


button.connect('clicked', order)
window.add(grid)
window.show_all()
button.grab_focus()
Gtk.main()
