"""A window "Shelf" in GTK 3, with a small menu that opens late, and a thing to drag. What happens is in ~/presses.txt."""
import os

import gi

gi.require_versions({"Gdk": "3.0", "Gtk": "3.0"})
from gi.repository import Gdk, GLib, Gtk

MENU_DELAY_MS = 700


def note(text):
    with open(os.path.expanduser("~/presses.txt"), "a", encoding="utf-8") as file:
        print(text, file=file)


def chosen(widget):
    status.set_text(f"{widget.get_label()} is done")
    note(widget.get_label())


def open_menu_late(button):
    event = Gtk.get_current_event()
    GLib.timeout_add(MENU_DELAY_MS, menu.popup_at_widget, button, Gdk.Gravity.SOUTH, Gdk.Gravity.NORTH, event)


GLib.set_prgname("shelf")
actions, menu, status = Gtk.Button(label="Actions"), Gtk.Menu(), Gtk.Label()
for label in ("Archive", "Print"):
    item = Gtk.MenuItem(label=label, visible=True)
    item.connect("activate", chosen)
    menu.append(item)
actions.connect("clicked", open_menu_late)
delete = Gtk.Button(label="Delete all", height_request=120)
delete.connect("clicked", chosen)

report = Gtk.Button(label="Report")
report.drag_source_set(Gdk.ModifierType.BUTTON1_MASK, [], Gdk.DragAction.COPY)
report.drag_source_add_text_targets()
report.connect("drag-data-get", lambda _button, _context, data, *_: data.set_text("Report", -1))
report.connect("drag-end", lambda *_: note("drag ended"))
trash = Gtk.Button(label="Trash")
trash.connect("drag-motion", lambda *_: status.set_text("Over the trash"))
trash.connect("clicked", chosen)
# The report takes a drop too, so a drag that only returns to its start is told from one that is cancelled.
for target in (report, trash):
    target.drag_dest_set(Gtk.DestDefaults.ALL, [], Gdk.DragAction.COPY)
    target.drag_dest_add_text_targets()
    target.connect("drag-data-received", lambda button, *_: note(f"dropped on {button.get_label()}"))

box = Gtk.Box(orientation="vertical")
for child in (actions, delete, report, trash, status):
    box.add(child)
window = Gtk.Window(title="Shelf", child=box)
window.connect("key-press-event", lambda _, event: note("Escape") if event.keyval == Gdk.KEY_Escape else None)
window.show_all()
Gtk.main()
