"""The eye for an app with an accessibility tree. Usage: tree.py WINDOW_ID"""
import json
import re
import subprocess
import sys
from collections import Counter

import pyatspi

CONTROLS = {
    "push button", "toggle button", "check box", "radio button", "combo box", "spin button", "slider", "text", "entry",
    "page tab", "link", "menu", "menu item", "list item", "tree item", "table cell", "table column header",
    "column header", "switch",
}
HOLDS_OTHERS = {"page tab", "list item", "table cell", "check box"}
MOST_CHILDREN = 300
TITLE_HEIGHT = 24
# More rows of one list would try nothing new.
MOST_ITEMS = 6
WINDOW = sys.argv[1]


def window_box():
    facts = subprocess.run(["xwininfo", "-id", WINDOW], capture_output=True, text=True).stdout
    return [int(re.search(name + r": +(-?\d+)", facts)[1]) for name in ("Absolute.*X", "Absolute.*Y", "Width", "Height")]


def find_frame():
    def ask(question):
        return subprocess.run(["xdotool", question, WINDOW], capture_output=True, text=True).stdout.strip()

    pid, title = int(ask("getwindowpid")), ask("getwindowname")
    frames = [frame for app in pyatspi.Registry.getDesktop(0) if app and app.get_process_id() == pid for frame in app]
    return max(frames, key=lambda frame: frame.name == title)


class View:
    """The window as it is now, and how the app's coordinates turn into the screen's."""

    def __init__(self, frame):
        self.frame = frame
        app = frame.getApplication()
        # GTK 4 gives places within the window, and marks only windows as showing.
        self.gtk4 = app.toolkitName == "GTK" and app.toolkitVersion.startswith("4")
        self.window = x, y, width, height = window_box()
        # A Swing window gives no box, but its first child fills it.
        own = self.extents(frame if self.extents(frame).width > 0 else frame[0])
        self.scale = round(width / own.width * 20) / 20 if width > 1.15 * own.width else 1
        self.origin = (0, 0)
        if self.gtk4:
            self.origin = (x + (width - own.width) / 2 - own.x, y + (height - own.height) / 2 - own.y)
        # LibreOffice places what it draws itself as if its window had no menu bar.
        self.office = "office" in app.name.lower()

    def extents(self, widget):
        return widget.queryComponent().getExtents(pyatspi.WINDOW_COORDS if self.gtk4 else pyatspi.DESKTOP_COORDS)

    def shows(self, widget):
        if "Component" not in widget.get_interfaces():
            return widget.getRoleName() not in CONTROLS
        state = pyatspi.STATE_VISIBLE if self.gtk4 else pyatspi.STATE_SHOWING
        return widget.getState().contains(state) and self.extents(widget).width > 0

    def rectangle(self, widget, drop=0):
        it = self.extents(widget)
        left, top = self.origin[0] + it.x * self.scale, self.origin[1] + it.y * self.scale + drop
        return [left, top, left + it.width * self.scale, top + it.height * self.scale]

    def is_hit(self, widget):
        """In GTK 4, the controls of a page that was left keep their places, and only a hit test tells."""
        it = self.extents(widget)
        hit = self.frame.queryComponent().getAccessibleAtPoint(it.x + it.width // 2, it.y + it.height // 2, pyatspi.WINDOW_COORDS)
        while hit and hit != widget:
            hit = hit.parent
        return hit is not None

    def box(self, line):
        roles = [it.getRoleName() for it in line]
        state = line[-1].getState()
        if not all(map(self.shows, line[-1:] + [it for it, role in zip(line[1:], roles[1:]) if role != "page tab"])):
            return None
        if not (state.contains(pyatspi.STATE_SENSITIVE) or state.contains(pyatspi.STATE_ENABLED)):
            return None
        if self.gtk4 and not self.is_hit(line[-1]):
            return None
        x, y, width, height = self.window
        drop = 0
        if self.office and "root pane" in roles and "filler" not in roles:
            drop = height - self.extents(line[roles.index("root pane")]).height
        panes = [it for it, role in zip(line, roles) if role in ("scroll pane", "viewport", "tree", "table")]
        clips = [[x, y, x + width, y + height], *(self.rectangle(it, drop) for it in [*panes, line[-1]])]
        left, top = (max(it[i] for it in clips) for i in (0, 1))
        right, bottom = (min(it[i] for it in clips) for i in (2, 3))
        # The box of an open expander takes in its content, but only its title is the control.
        if roles[-1] == "toggle button" and state.contains(pyatspi.STATE_EXPANDED):
            bottom = min(bottom, top + TITLE_HEIGHT * self.scale)
        if min(right - left, bottom - top) < 10:
            return None
        return {"x": round(left), "y": round(top), "width": round(right - left), "height": round(bottom - top)}

    def describe(self, path):
        line = [self.frame]
        for index in path:
            line.append(line[-1][index])
        role, name = line[-1].getRoleName(), (line[-1].name or line[-1].description or "").strip().replace("_", "")
        shown = role not in ("combo box", "text", "entry", "spin button", "slider") and not re.match(r"Gtk|Tab$", name)
        # Nobody types into a field that can only be read.
        is_locked = role in ("text", "entry") and line[-1].getState().contains(pyatspi.STATE_READ_ONLY)
        return {"kind": f"read-only {role}" if is_locked else role, "words": name if shown else "", "box": self.box(line)}

    def paths(self, widget, path):
        role = widget.getRoleName()
        if path and role != "page tab" and not self.shows(widget):
            return
        inner = []
        if (role not in CONTROLS or role in HOLDS_OTHERS) and 0 <= widget.childCount <= MOST_CHILDREN:
            listed = role in ("table", "tree table", "list", "list box", "tree")
            children = list(enumerate(widget))[: 2 * MOST_ITEMS if listed else None]
            inner = [it for index, child in children if child for it in self.paths(child, [*path, index])]
        yield from inner
        if role in CONTROLS and (role == "page tab" or not inner):
            yield path


def answer(question, frame):
    view = View(frame)
    if question.startswith("/"):
        return {**view.describe([int(index) for index in question.split("/")[1:]]), "id": question}
    if question != "list":
        control = view.describe(paths[question])
        # LibreOffice rebuilds its rows of tabs when one is pressed, and Swing moves its menu bar along for a popup.
        known_by = [control["kind"], control["words"]] if control["kind"] == "page tab" else [control["kind"]]
        if not question.startswith(json.dumps(known_by)[:-1]):
            return next(it for it in answer("list", frame) if it["id"] == question)
        return {**control, "id": question}
    # The shape of the tree may depend on the window's size, so a control is named by its words and its rank.
    controls, seen = [], Counter()
    for path in view.paths(frame, []):
        control = view.describe(path)
        name = json.dumps([control["kind"], control["words"]])
        seen[name] += 1
        paths[f"{name} {seen[name]}"] = path
        # A larger font pushes some controls out of sight, which changes the rank of those with no words but not their path.
        if not control["words"]:
            control["path"] = "".join(f"/{index}" for index in path)
        controls.append({**control, "id": f"{name} {seen[name]}"})
    return controls


paths = {}
frame = None
for question in map(str.strip, sys.stdin):
    try:
        frame = frame or find_frame()
        result = answer(question, frame)
    except Exception:  # The app has no tree yet, or the control has gone.
        result = [] if question == "list" else None
    print(json.dumps(result), flush=True)
