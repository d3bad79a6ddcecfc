#pragma once

#include "model/explore/search.h"
#include "views/session/document.h"
#include "views/widgets/data_table.h"

namespace rankline {

/// A table of slices whose rows lead to the timeline.
class HitTable : public DataTable {
    Q_OBJECT

public:
    HitTable(Document& document, const QString& name, QWidget* parent = nullptr);

protected:
    /// `showsPlace` adds the columns for rank and lane.
    void setHits(std::vector<SearchHit> hits, bool showsPlace);
    void clearHits(const QString& message);
    const std::vector<SearchHit>& hits() const { return *m_hits; }
    Document& document() const { return m_document; }

private:
    Document& m_document;
    std::shared_ptr<const std::vector<SearchHit>> m_hits = std::make_shared<std::vector<SearchHit>>();
};

} // namespace rankline
