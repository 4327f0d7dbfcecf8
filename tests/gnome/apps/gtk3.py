"""An order form in GTK 3. What it is told ends up in ~/orders.txt, one order to a line."""
import os

import gi

gi.require_versions({"Gdk": "3.0", "Gtk": "3.0"})
from gi.repository import Gdk, GLib, Gtk

GLib.set_prgname("orders-gtk3")
order = {"size": "", "carrier": "", "packed": ""}


def menu_of(*entries):
    menu = Gtk.Menu()
    for label, action in entries:
        item = Gtk.MenuItem(label=label)
        if isinstance(action, Gtk.Menu):
            item.set_submenu(action)
        else:
            item.connect("activate", action)
        menu.append(item)
    menu.show_all()
    return menu


def choose(key):
    def chosen(item):
        order[key] = item.get_label()
        status.set_text(" ".join(order.values()))

    return chosen


def confirm(_item):
    dialog = Gtk.Dialog(title="Confirm the order", transient_for=window, modal=True)
    dialog.add_buttons("Discard", 0, "Send", 1)
    if dialog.run() == 1:
        with open(os.path.expanduser("~/orders.txt"), "a", encoding="utf-8") as file:
            print(customer.get_text(), *order.values(), colour.get_active_text(), sep="|", file=file)
    dialog.destroy()


def dropped(_widget, _context, _x, _y, data, _info, _time):
    order["packed"] = data.get_text()
    status.set_text(" ".join(order.values()))


window = Gtk.Window(title="Orders", default_width=420, default_height=380)
sizes = menu_of(*[(size, choose("size")) for size in ("Small", "Medium", "Large")])
bar, header = Gtk.MenuBar(), Gtk.MenuItem(label="Order")
header.set_submenu(menu_of(("Quit", Gtk.main_quit), ("Size", sizes), ("Finish", confirm)))
bar.append(Gtk.MenuItem(label="Help"))
bar.append(header)

customer = Gtk.Entry()
customer.get_accessible().set_name("Customer")
colour = Gtk.ComboBoxText()
for name in ("Red", "Green", "Blue"):
    colour.append_text(name)
colour.set_active(0)
carriers = menu_of(*[(carrier, choose("carrier")) for carrier in ("Post", "Courier", "Freight")])
shipping = Gtk.Button(label="Shipping")
shipping.connect("button-press-event", lambda _, event: carriers.popup_at_pointer(event) if event.button == 3 else None)
status = Gtk.Label()

box = Gtk.Box(orientation="vertical", spacing=6)
for child in (bar, customer, colour, shipping):
    box.add(child)
for name in ("Apples", "Pears"):
    goods = Gtk.Button(label=name)
    goods.drag_source_set(Gdk.ModifierType.BUTTON1_MASK, [], Gdk.DragAction.COPY)
    goods.drag_source_add_text_targets()
    goods.connect("drag-data-get", lambda button, _context, data, *_: data.set_text(button.get_label(), -1))
    box.add(goods)
crate = Gtk.Button(label="Crate")
crate.drag_dest_set(Gtk.DestDefaults.ALL, [], Gdk.DragAction.COPY)
crate.drag_dest_add_text_targets()
crate.connect("drag-data-received", dropped)
box.add(crate)
box.add(status)
window.add(box)
window.connect("destroy", Gtk.main_quit)
window.show_all()
Gtk.main()
