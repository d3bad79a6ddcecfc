#include "views/panels/finding_delegate.h"

#include "model/base/text.h"
#include "views/widgets/theme.h"

#include <QPainter>
#include <QRegularExpression>
#include <QTextLayout>

namespace rankline {
namespace {

enum FindingRole { KindRole = Qt::UserRole, HintRole, GainRole, GainShareRole, BlamesRole };

constexpr QMargins findingMargins(10, 6, 10, 7);
constexpr int findingSpacing = 2;

QFont kindFont(QFont font)
{
    font.setWeight(QFont::DemiBold);
    return font;
}

/// Returns the height that the text takes. Without a painter it only measures. A kernel's name can be longer than a
/// line, which QPainter::drawText() would cut off.
int drawWrapped(QPainter* painter, const QString& text, const QFont& font, const QRect& room)
{
    if (text.isEmpty())
        return 0;
    QTextOption wrapping;
    wrapping.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    // A number stays on the line of its unit.
    static const QRegularExpression beforeUnit(uR"((?<=\d) (?=[nµm]?s\b))"_s);
    QTextLayout layout(QString(text).replace(beforeUnit, u"\u00a0"_s), font);
    layout.setTextOption(wrapping);
    layout.beginLayout();
    int height = 0;
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        line.setLineWidth(room.width());
        line.setPosition(QPointF(0, height));
        height += qCeil(line.height());
    }
    layout.endLayout();
    if (painter)
        layout.draw(painter, room.topLeft());
    return height;
}

/// Where the parts of a row lie.
struct FindingParts {
    FindingParts(const QRect& row, const QFont& font, const QModelIndex& index)
    {
        const QFontMetrics metrics(font);
        const QRect room = row.marginsRemoved(findingMargins);
        const auto place = [&](int left, int top, int width, int role, const QFont& used) {
            const QRect column(left, top, width, 0);
            return QRect(left, top, width, drawWrapped(nullptr, index.data(role).toString(), used, column));
        };
        kind = place(room.left(), room.top(), metrics.averageCharWidth() * 19, KindRole, kindFont(font));
        const int gainHeight = index.data(GainRole).isValid() ? metrics.height() : 0;
        gain = QRect(kind.left(), kind.bottom() + 1 + findingSpacing, kind.width(), gainHeight);
        const int left = kind.right() + 2 * metrics.averageCharWidth();
        const int width = std::max(room.right() - left, kind.width());
        message = place(left, room.top(), width, Qt::DisplayRole, font);
        hint = place(left, message.bottom() + 1 + findingSpacing, width, HintRole, font);
    }

    QRect kind;
    QRect gain;
    QRect message;
    QRect hint;
};

/// The whole bar is the step.
void drawGain(QPainter& painter, const QRect& room, const QModelIndex& index, const QColor& color, const Theme& theme)
{
    const int textWidth = painter.fontMetrics().horizontalAdvance(u"−88.8 ms"_s);
    const QRectF bar(room.left(), room.center().y() - 2, room.width() - textWidth - 6, 6);
    painter.fillRect(bar, theme.border);
    const double filled = std::max(bar.width() * index.data(GainShareRole).toDouble(), 1.0);
    painter.fillRect(QRectF(bar.topLeft(), QSizeF(filled, bar.height())), color);
    painter.drawText(room, Qt::AlignRight | Qt::AlignVCenter, index.data(GainRole).toString());
}

} // namespace

std::unique_ptr<QListWidgetItem> FindingDelegate::itemFor(const Finding& finding, const Explanation& explanation)
{
    auto item = std::make_unique<QListWidgetItem>(printable(finding.message));
    item->setData(KindRole, finding.kindText());
    item->setData(HintRole, printable(finding.hint));
    item->setData(BlamesRole, finding.blames());
    item->setData(Qt::AccessibleTextRole,
                  printable(fill(tr("%1: %2 %3"), finding.kindText(), finding.message, finding.hint)));
    if (finding.gain > 0) {
        const double share = double(finding.gain) / double(std::max(explanation.judgedStep, finding.gain));
        item->setData(GainRole, u"−"_s + formatDuration(finding.gain));
        item->setData(GainShareRole, share);
        item->setToolTip(
            fill(tr("Mending it would save %1, once the findings above it are mended."), formatDuration(finding.gain)));
    }
    return item;
}

std::unique_ptr<QListWidgetItem> FindingDelegate::itemForNote(const QString& note)
{
    auto item = std::make_unique<QListWidgetItem>(printable(note));
    item->setData(KindRole, tr("Note"));
    item->setData(Qt::AccessibleTextRole, printable(note));
    return item;
}

QSize FindingDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const int width = m_list.viewport()->width();
    const FindingParts parts(QRect(0, 0, width, 0), option.font, index);
    return {width, std::max(parts.gain.bottom(), parts.hint.bottom()) + findingMargins.bottom()};
}

void FindingDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const Theme theme = Theme::of(option.palette);
    const FindingParts parts(option.rect, option.font, index);
    const bool isNote = !index.data(BlamesRole).isValid();
    const bool hasGain = index.data(GainRole).isValid();
    const QColor mark = index.data(BlamesRole).toBool() ? theme.notOverlapped : theme.accent;
    painter->save();
    // A tint keeps the three colours of the text readable, where the usual highlight would not.
    if (option.state.testFlag(QStyle::State_Selected)) {
        painter->fillRect(option.rect, QColor(blend(theme.background.rgb(), theme.accent.rgb(), 0.1)));
        if (option.state.testFlag(QStyle::State_HasFocus))
            painter->fillRect(QRect(option.rect.topLeft(), QSize(3, option.rect.height())), theme.accent);
    } else if (option.state.testFlag(QStyle::State_MouseOver) && !isNote) {
        painter->fillRect(option.rect, theme.panel);
    }
    painter->fillRect(QRect(option.rect.bottomLeft(), option.rect.bottomRight()), theme.grid);

    painter->setFont(option.font);
    painter->setPen(isNote ? theme.mutedText : theme.text);
    drawWrapped(painter, index.data(KindRole).toString(), kindFont(option.font), parts.kind);
    drawWrapped(painter, index.data().toString(), option.font, parts.message);
    if (hasGain)
        drawGain(*painter, parts.gain, index, mark, theme);
    painter->setPen(theme.mutedText);
    drawWrapped(painter, index.data(HintRole).toString(), option.font, parts.hint);
    painter->restore();
}

} // namespace rankline
