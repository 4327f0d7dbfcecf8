"""One field in GTK 3. ~/notes.txt always holds its text, and ~/keys.txt the function keys that it got."""
import os

import gi

gi.require_versions({"Gdk": "3.0", "Gtk": "3.0"})
from gi.repository import Gdk, GLib, Gtk


def write(name, text):
    GLib.file_set_contents(os.path.expanduser(f"~/{name}"), text.encode())


def pressed(_window, event):
    if Gdk.KEY_F1 <= event.keyval <= Gdk.KEY_F12:
        keys.append(Gdk.keyval_name(event.keyval))
        write("keys.txt", " ".join(keys))


GLib.set_prgname("notes")
keys = []
note = Gtk.Entry(valign="start")
note.get_accessible().set_name("Note")
note.connect("changed", lambda _: write("notes.txt", note.get_text()))
write("notes.txt", "")
window = Gtk.Window(title="Notes", default_width=400, default_height=260, child=note)
window.connect("key-press-event", pressed)
window.connect("destroy", Gtk.main_quit)
window.show_all()
Gtk.main()
