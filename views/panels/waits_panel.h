#pragma once

#include "views/session/document.h"

#include <QSplitter>

class QPushButton;

namespace rankline {

class DataTable;

/// The rank that caused the most delay first.
Table waitsByDelay(const Report& report);

/// Each rank's delay and waits, and the causes of the chosen straggler, above the lateness map.
class WaitsPanel : public QSplitter {
    Q_OBJECT

public:
    explicit WaitsPanel(Document& document, QWidget* parent = nullptr);

private:
    void rebuild();
    /// -1 for none.
    void chooseRow(int row);
    /// Null unless the chosen rank is one.
    const Straggler* chosenStraggler() const;
    void showChosenRank();

    const OpenProfile& m_profile;
    const Analysis& m_analysis;
    Edits& m_edits;
    Navigation& m_navigation;
    DataTable* m_ranks;
    DataTable* m_causes;
    QPushButton* m_show;
    std::optional<int> m_rank;
};

} // namespace rankline
