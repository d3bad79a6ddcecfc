#pragma once

#include <QDialog>

class QMenuBar;

namespace rankline {

/// Every shortcut of the menus, and the timeline's gestures.
class KeysDialog : public QDialog {
    Q_OBJECT

public:
    explicit KeysDialog(const QMenuBar& menuBar, QWidget* parent = nullptr);
};

} // namespace rankline
