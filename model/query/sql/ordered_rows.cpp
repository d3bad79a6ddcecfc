#include "model/query/sql/ordered_rows.h"

#include "model/store/codec.h"

namespace rankline {
namespace {

bool isTextOfLabel(EventColumn column)
{
    return column == EventColumn::Name || column == EventColumn::Category || column == EventColumn::Role;
}

OrderedRows::Cell keptCell(EventCursor::Cell cell, std::set<std::string>& texts)
{
    if (auto* text = std::get_if<std::string>(&cell))
        return std::string_view(*texts.insert(std::move(*text)).first);
    const auto* integer = std::get_if<std::int64_t>(&cell);
    return integer ? OrderedRows::Cell(*integer) : OrderedRows::Cell();
}

} // namespace

bool OrderedRows::canOrderBy(EventColumn column)
{
    using enum EventColumn;
    return isTextOfLabel(column) || column == Rank || column == Lane || column == Depth || column == Step;
}

bool OrderedRows::KeyOrder::operator()(const Key& a, const Key& b) const
{
    const auto [own, other] = std::ranges::mismatch(a, b);
    return own != a.end() && (*own < *other) != (*terms)[std::size_t(own - a.begin())].isDescending;
}

OrderedRows::OrderedRows(EventCursor events, std::vector<Term> order, const std::vector<EventColumn>& used,
                         std::set<std::string>& texts, const CancelToken& cancel)
    : m_order(std::move(order))
{
    for (const EventColumn column : used) {
        if (std::ranges::count(m_order, column, &Term::column) > 0)
            continue;
        if (isTextOfLabel(column))
            m_order.push_back({column});
        else
            m_integers.push_back(column);
    }
    read(events, texts, cancel);
    m_group = m_groups.begin();
    enterGroup();
}

void OrderedRows::read(EventCursor& events, std::set<std::string>& texts, const CancelToken& cancel)
{
    // Rows of one label mostly go where the one before them went.
    struct Latest {
        Key key;
        Rows* rows = nullptr;
    };
    std::vector<Latest> byLabel;
    std::vector<std::size_t> integerTerms;
    for (std::size_t term = 0; term < m_order.size(); ++term) {
        if (!isTextOfLabel(m_order[term].column))
            integerTerms.push_back(term);
    }
    std::string row((m_integers.size() + 1) * (longestVarint + 1), '\0');
    for (int rank = -1; !events.atEnd(); events.next()) {
        cancel.check();
        if (std::exchange(rank, events.rank()) != events.rank())
            byLabel.clear();
        if (events.label() >= byLabel.size())
            byLabel.resize(std::size_t{events.label()} + 1);
        auto& [key, rows] = byLabel[events.label()];
        while (key.size() < m_order.size())
            key.push_back(keptCell(events.cell(m_order[key.size()].column), texts));
        for (const std::size_t term : integerTerms) {
            if (const Cell value = keptCell(events.cell(m_order[term].column), texts); value != key[term])
                std::tie(key[term], rows) = std::pair(value, nullptr);
        }
        if (!rows)
            rows = &m_groups[key];

        const std::int64_t id = events.rowId();
        char* out = putVarint(row.data(), id, std::exchange(rows->lastId, id));
        for (const EventColumn column : m_integers) {
            const EventCursor::Cell value = events.cell(column);
            const auto* integer = std::get_if<std::int64_t>(&value);
            *out++ = integer ? 1 : 0;
            out = integer ? putVarint(out, *integer) : out;
        }
        rows->bytes.append(row.data(), std::size_t(out - row.data()));
    }
}

void OrderedRows::next()
{
    if (const std::string& bytes = m_group->second.bytes; m_next != bytes.data() + bytes.size())
        return readRow();
    ++m_group;
    enterGroup();
}

void OrderedRows::enterGroup()
{
    if (atEnd())
        return;
    for (std::size_t term = 0; term < m_order.size(); ++term)
        m_cells[std::size_t(m_order[term].column)] = m_group->first[term];
    m_next = m_group->second.bytes.data();
    m_rowId = 0;
    readRow();
}

void OrderedRows::readRow()
{
    m_rowId = takeVarint(m_next, m_rowId);
    for (const EventColumn column : m_integers)
        m_cells[std::size_t(column)] = *m_next++ != 0 ? Cell(takeVarint(m_next)) : Cell();
}

} // namespace rankline
