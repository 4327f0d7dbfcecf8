"""A booking form in GTK 4. What it is told ends up in ~/bookings.txt, one booking to a line.

With the argument "look-alike", its dialog has a button "Cancel booking" where "Confirm booking" was.
"""
import os
import sys

import gi

gi.require_version("Gtk", "4.0")
from gi.repository import Gio, Gtk

LAST_BUTTON = "Cancel booking" if "look-alike" in sys.argv else "Confirm booking"


def activate(app):
    window = Gtk.ApplicationWindow(application=app, title="Bookings", default_width=420, default_height=300)
    guest = Gtk.Entry()
    guest.update_property([Gtk.AccessibleProperty.LABEL], ["Guest"])
    breakfast = Gtk.CheckButton(label="Breakfast")
    room = Gtk.Label(label="No room")
    rooms = Gio.Menu()
    for name in ("Single", "Double", "Suite"):
        rooms.append(name, f"app.{name}")
        action = Gio.SimpleAction(name=name)
        action.connect("activate", lambda chosen, _: room.set_label(chosen.get_name()))
        app.add_action(action)

    def finish(button):
        with open(os.path.expanduser("~/bookings.txt"), "a", encoding="utf-8") as file:
            print(guest.get_text(), room.get_label(), breakfast.get_active(), button.get_label(), sep="|", file=file)
        button.get_root().close()

    def review(_button):
        button = Gtk.Button(label=LAST_BUTTON, margin_top=20, margin_bottom=20, margin_start=20, margin_end=20)
        button.connect("clicked", finish)
        Gtk.Window(title="Review", transient_for=window, modal=True, child=button, default_width=260).present()

    book = Gtk.Button(label="Book", tooltip_text="Shows the booking before it is made")
    book.connect("clicked", review)
    box = Gtk.Box(orientation="vertical", spacing=6)
    for child in (guest, Gtk.MenuButton(label="Room", menu_model=rooms), room, breakfast, book):
        box.append(child)
    window.set_child(box)
    window.present()


app = Gtk.Application(application_id="local.reprise.Bookings", flags=Gio.ApplicationFlags.NON_UNIQUE)
app.connect("activate", activate)
app.run([])
