#include "views/panels/hit_table.h"

namespace rankline {

HitTable::HitTable(Document& document, const QString& name, QWidget* parent)
    : DataTable(name, parent), m_document(document)
{
    connect(this, &DataTable::rowActivated, this, [this](int row) {
        if (std::size_t(row) < hits().size())
            m_document.reveal(hits()[row].place.slice);
    });
}

void HitTable::setHits(std::vector<SearchHit> hits, bool showsPlace)
{
    using Type = TableColumn::Type;
    QList<TableColumn> columns{
        {tr("Name")}, {tr("Start"), Type::Instant}, {tr("Duration"), Type::Duration}, {tr("Self"), Type::Duration}};
    if (showsPlace)
        columns << TableColumn{tr("Rank"), Type::Number} << TableColumn{tr("Lane")};
    m_hits = std::make_shared<std::vector<SearchHit>>(std::move(hits));
    setContents(
        columns, int(m_hits->size()),
        [rows = m_hits, capture = m_document.capture(), origin = m_document.origin()](int row, int column) -> QVariant {
            const SearchHit& hit = (*rows)[row];
            switch (column) {
            case 0:
                return hit.name;
            case 1:
                return qlonglong(hit.place.start - origin);
            case 2:
                return qlonglong(hit.slice.duration);
            case 3:
                return qlonglong(hit.slice.self);
            case 4:
                return hit.place.slice.rank;
            default:
                return capture->at(hit.place.slice.rank).file->lane(hit.lane).path();
            }
        });
}

void HitTable::clearHits(const QString& message)
{
    m_hits = std::make_shared<std::vector<SearchHit>>();
    showMessage(message);
}

} // namespace rankline
