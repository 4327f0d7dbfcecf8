"""The window that every back end is tested with. `conformance.ts` describes it."""
import gi

gi.require_version("Gtk", "3.0")
from gi.repository import Gtk


def ask(_button):
    dialog = Gtk.Dialog(title="Question", transient_for=window, modal=True)
    dialog.add_button("Close", 0)
    dialog.connect("response", lambda *_: dialog.destroy())
    dialog.show_all()


window = Gtk.Window(title="Ports")
box = Gtk.Box(orientation="vertical")
name, secret = Gtk.Entry(), Gtk.Entry(visibility=False, text="4711")
name.get_accessible().set_name("Name")
secret.get_accessible().set_name("PIN")
question, remove = Gtk.Button(label="Ask"), Gtk.Button(label="Remove me")
question.connect("clicked", ask)
remove.connect("clicked", lambda button: button.destroy())
store = Gtk.ListStore(str, str)
for row in (["Alder", "3"], ["Birch", "5"]):
    store.append(row)
table = Gtk.TreeView(model=store)
for index, title in enumerate(["Customer", "Orders"]):
    table.append_column(Gtk.TreeViewColumn(title, Gtk.CellRendererText(), text=index))
for child in (name, secret, Gtk.CheckButton(label="Urgent"), question, table, remove):
    box.add(child)
window.add(box)
window.show_all()
Gtk.main()
