#pragma once

#include "views/session/document.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QMenu;
class QTreeView;

namespace rankline {

class RankListDelegate;
class RankListModel;

/// The ranks with their hosts, offsets and times, and the culprits among them. It chooses those that are shown, and
/// takes typed offsets.
class RankList : public QWidget {
    Q_OBJECT

public:
    explicit RankList(Document& document, QWidget* parent = nullptr);

    /// All ranks, the culprits, or those of a host, a communication group or a stage.
    QMenu* chooserMenu() const { return m_chooser; }
    /// How the list is grouped and sorted.
    QMenu* orderMenu() const { return m_order; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void setUpTree();
    void rememberPlace();
    void followArrangement();
    void foldSets();
    void fitColumns();
    void showTypedRanks();
    void sortByColumn(int column);
    void fillChooser();
    void fillOrderMenu();
    void applyTypedRanks();
    void goTo(const QModelIndex& index);
    void showContextMenu(QPoint position);

    const OpenProfile& m_profile;
    Edits& m_edits;
    Navigation& m_navigation;
    Messages& m_messages;
    QLineEdit* m_typed;
    QMenu* m_chooser;
    QMenu* m_order;
    QTreeView* m_tree;
    QLabel* m_missing;
    RankListModel* m_model;
    RankListDelegate* m_delegate;
    // What outlasts a new order.
    std::optional<int> m_currentRank;
    QHash<QList<int>, bool> m_isUnfolded; ///< by the ranks of a set
};

} // namespace rankline
