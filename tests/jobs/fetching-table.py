"""A Qt table that fetches 256 rows at a time, as Qt's models of a database do."""
from PyQt5.QtCore import QAbstractTableModel, QModelIndex, Qt
from PyQt5.QtWidgets import QApplication, QMainWindow, QTableView

TOTAL, FETCH = 600, 256


class Model(QAbstractTableModel):
    rows = FETCH

    def rowCount(self, parent=QModelIndex()):
        return self.rows

    def columnCount(self, parent=QModelIndex()):
        return 2

    def data(self, index, role):
        if role == Qt.DisplayRole:
            return [f"Item {index.row()}", str(index.row() * 3)][index.column()]

    def headerData(self, section, orientation, role):
        if role == Qt.DisplayRole and orientation == Qt.Horizontal:
            return ["Name", "Size"][section]

    def canFetchMore(self, parent):
        return self.rows < TOTAL

    def fetchMore(self, parent):
        more = min(TOTAL, self.rows + FETCH)
        self.beginInsertRows(QModelIndex(), self.rows, more - 1)
        self.rows = more
        self.endInsertRows()


app = QApplication([])
model, view = Model(), QTableView()
view.setModel(model)
window = QMainWindow()
window.setCentralWidget(view)
window.setWindowTitle("Fetching")
window.show()
app.exec()
