#pragma once

#include "views/session/edits.h"

#include <QDialog>

class QTableWidget;

namespace rankline {

/// Edits, orders and resets the colour rules. OK makes it all one step to undo.
class ColorRulesDialog : public QDialog {
    Q_OBJECT

public:
    explicit ColorRulesDialog(Edits& edits, QWidget* parent = nullptr);

private:
    QList<ColorRule> rules() const;
    void showRules(const QList<ColorRule>& rules, int current);
    void moveCurrent(int direction);

    QTableWidget* m_table;
};

} // namespace rankline
