#pragma once

#include "model/store/rank_summary.h"

#include <QObject>

#include <functional>

namespace rankline {

/// Says which slices a search finds. It is called from any thread.
using LabelFilter = std::function<bool(const Label&)>;

/// Which slices stand out in the timeline, while the others are dimmed.
class Highlight : public QObject {
    Q_OBJECT

public:
    /// An empty filter dims nothing.
    const LabelFilter& searchFilter() const { return m_searchFilter; }
    void setSearchFilter(LabelFilter filter)
    {
        m_searchFilter = std::move(filter);
        emit searchFilterChanged();
    }

signals:
    void searchFilterChanged();

private:
    LabelFilter m_searchFilter;
};

} // namespace rankline
