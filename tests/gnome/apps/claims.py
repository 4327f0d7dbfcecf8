"""A window "Claims" in GTK 4. Each press of a button is a line of ~/presses.txt.

With the argument "twin" there is a second window of the same title and size, whose buttons have changed places.
"""
import os
import sys

import gi

gi.require_version("Gtk", "4.0")
from gi.repository import GLib, Gtk


def show(which, labels):
    def pressed(button):
        status.set_label(f"{status.get_label()} Done.")
        with open(os.path.expanduser("~/presses.txt"), "a", encoding="utf-8") as file:
            print(which, button.get_label(), file=file)

    box, status = Gtk.Box(orientation="vertical"), Gtk.Label()
    for label in labels:
        button = Gtk.Button(label=label)
        button.connect("clicked", pressed)
        box.append(button)
    box.append(status)
    Gtk.Window(title="Claims", default_width=300, default_height=200, child=box).present()


GLib.set_prgname("claims")
show("first", ["Approve", "Reject"])
if "twin" in sys.argv:
    show("second", ["Reject", "Approve"])
GLib.MainLoop().run()
