#pragma once

#include "views/session/edits.h"

#include <QDialog>

class QPushButton;
class QTreeWidget;

namespace rankline {

/// Lists what the user has said about kernels and steps. Removing a rule takes effect at once, and can be undone.
class RulesDialog : public QDialog {
    Q_OBJECT

public:
    RulesDialog(Edits& edits, QWidget* parent);

private:
    void showRules();
    void removeCurrent();

    Edits& m_edits;
    QTreeWidget* m_list;
    QPushButton* m_removeButton;
};

} // namespace rankline
