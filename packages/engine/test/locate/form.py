"""A Tk form, which has no accessibility tree. It writes where its controls are to ~/boxes.json."""
import json
import sys
import tkinter as tk
from pathlib import Path
from tkinter import font

look = json.loads(sys.argv[1])
root = tk.Tk()
root.configure(padx=20, pady=20)
for name in ('TkDefaultFont', 'TkTextFont'):
    font.nametofont(name).configure(family=look['font'], size=look['size'])
if look.get('dark'):
    root.tk_setPalette(background='#282828', foreground='#e8e8e8', selectColor='#282828')

controls = {}


def add(key, widget, **place):
    controls[key] = widget
    widget.grid(sticky='w', padx=6, pady=5, **place)


for row, label in enumerate(look['fields']):
    tk.Label(text=label + ':').grid(row=row, column=0, sticky='e')
    add(label, tk.Entry(), row=row, column=1, columnspan=2)
controls['Quantity'].insert(0, 'Street')
tk.Label(text='Remarks').grid(row=4, column=0, sticky='w', padx=6)
add('Remarks', tk.Text(width=30, height=3), row=5, column=0, columnspan=3)
add('Urgent', tk.Checkbutton(text='Urgent'), row=6, column=0)
add('Print', tk.Button(text='Print'), row=6, column=1)
add('Print all', tk.Button(text='Print all'), row=6, column=2)
for row, name in enumerate(look['rows'], start=7):
    tk.Label(text=name).grid(row=row, column=0, sticky='w')
    add('Ship ' + name, tk.Button(text='Ship'), row=row, column=1)
    add('Icon ' + name, tk.Button(bitmap=look.get('icon', 'questhead')), row=row, column=2)


def publish():
    root.update()
    boxes = {key: dict(x=it.winfo_rootx(), y=it.winfo_rooty(), width=it.winfo_width(), height=it.winfo_height())
             for key, it in controls.items()}
    (Path.home() / 'boxes.json').write_text(json.dumps(boxes))
    root.title('Ready')


root.wait_visibility()
root.after(100, publish)
root.mainloop()
