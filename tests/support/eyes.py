"""Lists the showing widgets of every app as JSON. It is how the scripted person sees, apart from the engine."""
import json

import pyatspi

MOST_CHILDREN = 2000


def describe(widget):
    box = widget.queryComponent().getExtents(pyatspi.DESKTOP_COORDS)
    try:
        content = widget.queryText()
        text = content.getText(0, content.characterCount)
    except NotImplementedError:
        text = ""
    return {
        "role": widget.getRoleName(),
        "name": (widget.name or "").strip(),
        "text": text,
        "focused": widget.getState().contains(pyatspi.STATE_FOCUSED),
        "x": box.x,
        "y": box.y,
        "width": box.width,
        "height": box.height,
    }


def parts(widget):
    if 0 <= widget.childCount <= MOST_CHILDREN:
        return list(widget)
    sheet = widget.queryTable()
    return [sheet.getAccessibleAt(row, column) for row in range(12) for column in range(6)]


def walk(widget, always_showing):
    try:
        if not always_showing and not widget.getState().contains(pyatspi.STATE_SHOWING):
            return
        found, children = describe(widget), parts(widget)
    except Exception:  # The widget went away, or has no place on the screen.
        return
    if min(found["width"], found["height"]) > 0 and min(found["x"], found["y"]) >= 0:
        yield found
    for child in children:
        yield from walk(child, always_showing)


def widgets():
    for app in filter(None, pyatspi.Registry.getDesktop(0)):
        # GTK 4 marks only its windows as showing.
        gtk4 = app.toolkitName == "GTK" and app.toolkitVersion.startswith("4")
        for window in app:
            yield from walk(window, gtk4)


print(json.dumps(list(widgets())))
