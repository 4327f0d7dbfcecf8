"""The native task of the benchmark, in dogtail. Takes the delay in seconds, and prints the milliseconds that it took."""
import sys
import time

from dogtail.config import config

delay = float(sys.argv[1])
config.load(dict(actionDelay=delay, defaultDelay=delay, typingDelay=0, searchBackoffDuration=0.01, searchCutoffCount=200,
                 checkForA11y=False, logDebugToFile=False, logDebugToStdOut=False))

import pyatspi
from dogtail.rawinput import keyCombo, typeText
from dogtail.tree import root


def until(condition):
    deadline = time.time() + 3
    while not condition():
        if time.time() > deadline:
            raise TimeoutError()
        time.sleep(0.002)


began = time.time()
app = root.application('mousepad')
window = app.child(roleName='frame', recursive=False)
window.child(roleName='page tab').child(roleName='text').click()
typeText('Quarterly figures')
menu = window.child('File', roleName='menu')
menu.click()
item = menu.findChild(lambda it: it.name.startswith('Save As'))
until(lambda: item.showing)
item.click()
dialog = app.child('Save As', roleName='file chooser', recursive=False)
until(lambda: dialog.getState().contains(pyatspi.STATE_ACTIVE))
folder = dialog.child('Reports', roleName='table cell')
until(lambda: folder.showing)
folder.doubleClick()
dialog.child('Reports', roleName='toggle button')
dialog.child(roleName='text').click()
keyCombo('<Control>a')
typeText('report.txt')
save = dialog.child('Save', roleName='push button')
until(lambda: save.sensitive)
save.click()
until(lambda: 'report.txt' in window.name and window.getState().contains(pyatspi.STATE_ACTIVE))
typeText(' are in')
until(lambda: window.name.startswith('*'))
keyCombo('<Control>s')
until(lambda: not window.name.startswith('*'))
print((time.time() - began) * 1000)
