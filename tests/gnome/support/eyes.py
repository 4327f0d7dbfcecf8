"""Lists the showing widgets of every app as JSON, with the positions that their toolkits give within their windows.

The arguments are the process ids of the apps on Xwayland. Their positions are those on the screen.
"""
import json
import sys

import pyatspi


def box_of(widget, on_screen):
    box = widget.queryComponent().getExtents(pyatspi.DESKTOP_COORDS if on_screen else pyatspi.WINDOW_COORDS)
    return {"x": box.x, "y": box.y, "width": box.width, "height": box.height}


def words_in(widget):
    """GTK 4.18 has the words of a menu item only in the text of its label."""
    labels = [it.getTarget(0) for it in widget.getRelationSet() if it.getRelationType() == pyatspi.RELATION_LABELLED_BY]
    return (widget.name or "").strip() or "".join(label.queryText().getText(0, -1) for label in labels)


def walk(widget, facts):
    try:
        # GTK 4 marks only its windows as showing.
        if facts["toolkit"] != "gtk4" and not widget.getState().contains(pyatspi.STATE_SHOWING):
            return
        role, box, children = widget.getRoleName(), box_of(widget, facts["onScreen"]), list(widget)
        name = words_in(widget) if role == "menu item" else (widget.name or "").strip()
    except Exception:  # The widget went away, or has no place in a window.
        return
    if min(box["width"], box["height"]) > 0 and min(box["x"], box["y"]) >= 0:
        yield {**facts, **box, "role": role, "name": name}
    for child in children:
        yield from walk(child, {**facts, "menu": box} if role == "menu" else facts)


def widgets():
    for app in filter(None, pyatspi.Registry.getDesktop(0)):
        toolkit = app.toolkitName.lower()
        if app.name != "gnome-shell":
            for window in filter(None, app):
                version = app.toolkitVersion[0] if toolkit == "gtk" else ""
                on_screen = str(app.get_process_id()) in sys.argv
                yield from walk(window, {"toolkit": toolkit + version, "window": window.name, "onScreen": on_screen})


print(json.dumps(list(widgets())))
