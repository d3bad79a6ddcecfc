#include "model/compare/tables/change_cells.h"

#include "model/base/text.h"

namespace rankline {
namespace {

QString describeRowChange(const RowChange& row)
{
    const bool grew = row.status == ChangeStatus::Grew;
    const bool moved = grew || row.status == ChangeStatus::Shrank;
    QString text = changeStatusText(row.status);
    if (moved && row.metric == RelatedTime && row.key.role == Role::Collective)
        text = grew ? Text::tr("Waits longer") : Text::tr("Waits less");
    else if (moved && row.metric == RelatedTime)
        text = grew ? Text::tr("Grew on the device") : Text::tr("Shrank on the device");
    if (row.hiding == Hiding::Hidden)
        text = fill(Text::tr("%1, hidden"), text);
    else if (row.hiding == Hiding::Partly)
        text = fill(Text::tr("%1, partly hidden"), text);
    return moved && !row.noise ? fill(Text::tr("%1 (noise unknown)"), text) : text;
}

QVariant hidingCell(Hiding hiding)
{
    switch (hiding) {
    case Hiding::Exposed:
        return u"exposed"_s;
    case Hiding::Partly:
        return u"partly-hidden"_s;
    case Hiding::Hidden:
        return u"hidden"_s;
    case Hiding::Unknown:
        break;
    }
    return {};
}

} // namespace

QString changeStatusName(ChangeStatus status)
{
    switch (status) {
    case ChangeStatus::Grew:
        return u"grew"_s;
    case ChangeStatus::Shrank:
        return u"shrank"_s;
    case ChangeStatus::Appeared:
        return u"appeared"_s;
    case ChangeStatus::Vanished:
        return u"vanished"_s;
    case ChangeStatus::Same:
        return u"same"_s;
    }
    return {};
}

QString changeStatusText(ChangeStatus status)
{
    switch (status) {
    case ChangeStatus::Grew:
        return Text::tr("Grew");
    case ChangeStatus::Shrank:
        return Text::tr("Shrank");
    case ChangeStatus::Appeared:
        return Text::tr("Appeared");
    case ChangeStatus::Vanished:
        return Text::tr("Vanished");
    case ChangeStatus::Same:
        return Text::tr("No clear change");
    }
    return {};
}

QList<TableColumn> changeStatusColumns()
{
    return {{u"status_text"_s, Text::tr("Status"), TableColumn::Type::Text,
             Text::tr("\"Grew\" and \"Shrank\" mean that the change is larger than the step-to-step noise. \"Hidden\" "
                      "means that the work grew but its time on the critical path did not.")},
            scriptColumn(u"status"_s),
            scriptColumn(u"judged_by"_s),
            scriptColumn(u"significant"_s, TableColumn::Type::Flag),
            scriptColumn(u"noise_ns"_s, TableColumn::Type::Duration),
            scriptColumn(u"hidden"_s)};
}

QVariantList changeStatusCells(const RowChange& row)
{
    const bool isOwn = row.metric == OwnTime;
    const bool isOfHost = row.key.role == Role::Annotation || row.key.role == Role::HostOp;
    const QString metric = row.key.role == Role::Collective ? (isOwn ? u"transfer"_s : u"waiting"_s)
                                                            : (isOwn && isOfHost ? u"host"_s : u"device"_s);
    return {describeRowChange(row),
            changeStatusName(row.status),
            metric,
            row.isSignificant ? QVariant(*row.isSignificant) : QVariant(),
            row.noise ? timeCell(*row.noise) : QVariant(),
            hidingCell(row.hiding)};
}

QList<TableColumn> changeAmountColumns(const QString& what)
{
    using Type = TableColumn::Type;
    const QString mean = Text::tr("In a step on a rank, in the mean");
    return {{u"base_count"_s, Text::tr("Base calls"), Type::Decimal, mean},
            {u"new_count"_s, Text::tr("New calls"), Type::Decimal, mean},
            {u"base_ns"_s, Text::tr("Base"), Type::Duration, what + u'\n' + mean},
            {u"new_ns"_s, Text::tr("New"), Type::Duration, what + u'\n' + mean},
            {u"change_ns"_s, Text::tr("Change"), Type::Offset},
            {u"relative_change"_s, Text::tr("Relative"), Type::Percent, Text::tr("The change as a share of the base")}};
}

QVariantList changeAmountCells(const Both<double>& calls, const Both<Time>& times)
{
    const Time change = times.next - times.base;
    return {calls.base,           calls.next,       timeCell(times.base),
            timeCell(times.next), timeCell(change), times.base > 0 ? double(change) / double(times.base) : QVariant()};
}

QList<TableColumn> standingOutColumns(const std::vector<RowChange>& rows)
{
    using Type = TableColumn::Type;
    const bool isShown = std::ranges::any_of(rows, [](const RowChange& row) { return row.standingOut.has_value(); });
    return {scriptColumn(u"rank"_s, Type::Number), scriptColumn(u"rank_side"_s),
            shownIf(isShown, {u"ranks"_s, Text::tr("Most on ranks"), Type::Text,
                              Text::tr("Those that changed far more than the others")}),
            shownIf(isShown, {u"rank_change_ns"_s, Text::tr("Change there"), Type::Offset,
                              Text::tr("On the rank that changed most")})};
}

QVariantList standingOutCells(const RowChange& row)
{
    if (!row.standingOut)
        return QVariantList(4);
    const StandingOut& out = *row.standingOut;
    return {out.rank, out.side == Which::Base ? u"base"_s : u"new"_s, formatRanks(out.alike), timeCell(out.change)};
}

TableColumn shownIf(bool isShown, TableColumn column)
{
    column.audience = isShown ? TableColumn::Audience::Everyone : TableColumn::Audience::Scripts;
    return column;
}

} // namespace rankline
