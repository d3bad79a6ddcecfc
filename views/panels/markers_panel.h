#pragma once

#include "views/session/document.h"
#include "views/widgets/data_table.h"

namespace rankline {

/// The user's markers, to go to, rename, recolour and remove.
class MarkersPanel : public DataTable {
    Q_OBJECT

public:
    explicit MarkersPanel(Document& document, QWidget* parent = nullptr);

private:
    void refresh();
    void choose(const QString& id);

    const OpenProfile& m_profile;
    Edits& m_edits;
    Viewport& m_viewport;
    Navigation& m_navigation;
    QStringList m_ids; ///< by row
    QString m_chosen;
    QList<QAction*> m_rowActions;
};

} // namespace rankline
