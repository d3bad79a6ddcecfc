#pragma once

#include "views/session/document.h"

#include <QWidget>

class QLineEdit;
class QMenu;
class QTreeWidget;
class QTreeWidgetItem;

namespace rankline {

/// The ranks with their hosts and offsets. It chooses those that are shown, and takes typed offsets.
class RankList : public QWidget {
    Q_OBJECT

public:
    explicit RankList(Document& document, QWidget* parent = nullptr);

    /// All ranks, or those of a host or a communication group.
    QMenu* chooserMenu() const { return m_chooser; }

private:
    void rebuild();
    void refresh();
    void fitColumns();
    void fillChooser();
    void applyTypedRanks();
    void applyEdit(const QTreeWidgetItem* item, int column);
    void showContextMenu(QPoint position);

    const OpenProfile& m_profile;
    const Analysis& m_analysis;
    Edits& m_edits;
    Aligner& m_aligner;
    Navigation& m_navigation;
    Messages& m_messages;
    QLineEdit* m_typed;
    QMenu* m_chooser;
    QTreeWidget* m_tree;
};

} // namespace rankline
