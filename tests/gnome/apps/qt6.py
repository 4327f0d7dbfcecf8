"""A ticket form in Qt 6. What it is told ends up in ~/tickets.txt, one ticket to a line."""
import os
import sys

from PyQt6.QtWidgets import QApplication, QComboBox, QLabel, QLineEdit, QMainWindow, QMessageBox, QVBoxLayout, QWidget


def submit():
    buttons = QMessageBox.StandardButton
    if QMessageBox.question(window, "Submit", "Submit the ticket?") == buttons.Yes:
        with open(os.path.expanduser("~/tickets.txt"), "a", encoding="utf-8") as file:
            print(subject.text(), team.currentText(), priority.text(), sep="|", file=file)


app = QApplication(sys.argv)
app.setDesktopFileName("tickets")
window = QMainWindow(windowTitle="Tickets")
subject = QLineEdit(accessibleName="Subject")
priority = QLabel("No priority")
team = QComboBox()
team.addItems(["Sales", "Billing", "Support", "Legal"])

menu = window.menuBar().addMenu("Ticket")
menu.addAction("Quit", app.quit)
priorities = menu.addMenu("Priority")
for name in ("Low", "High", "Critical"):
    priorities.addAction(name, lambda name=name: priority.setText(name))
menu.addAction("Submit", submit)

window.setCentralWidget(QWidget())
layout = QVBoxLayout(window.centralWidget())
for child in (subject, priority, team):
    layout.addWidget(child)
window.resize(420, 200)
window.show()
app.exec()
