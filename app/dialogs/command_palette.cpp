#include "app/dialogs/command_palette.h"

#include "app/dialogs/palette_matches.h"
#include "views/widgets/icons.h"
#include "views/widgets/theme.h"

#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QListView>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QVBoxLayout>

namespace rankline {
namespace {

constexpr int paletteRowPadding = 12;
constexpr int paletteTop = 64; ///< under the toolbar

/// The name, its context in grey, and the note at the right.
class PaletteRowDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const PaletteEntry& entry = static_cast<const PaletteMatches*>(index.model())->entry(index);
        const Theme theme = Theme::of(option.palette);
        const bool isCurrent = option.state.testFlag(QStyle::State_Selected);
        painter->save();
        if (isCurrent || option.state.testFlag(QStyle::State_MouseOver))
            painter->fillRect(option.rect, blend(theme.background.rgb(), theme.accent.rgb(), isCurrent ? 0.16 : 0.06));
        if (isCurrent)
            painter->fillRect(QRect(option.rect.topLeft(), QSize(3, option.rect.height())), theme.accent);
        // Grey would be too faint on the tint.
        const QColor quiet = isCurrent ? theme.text : theme.mutedText;
        QRect room = option.rect.adjusted(14, 0, -12, 0);
        const auto write = [&](const QString& text, const QColor& color, Qt::Alignment side, int most) {
            constexpr int gap = 12;
            if (text.isEmpty() || most <= 0)
                return;
            const QString shown = painter->fontMetrics().elidedText(text, Qt::ElideRight, most);
            painter->setPen(color);
            painter->drawText(room, int(side | Qt::AlignVCenter) | Qt::TextSingleLine, shown);
            const int used = painter->fontMetrics().horizontalAdvance(shown) + gap;
            room.adjust(side == Qt::AlignLeft ? used : 0, 0, side == Qt::AlignLeft ? 0 : -used, 0);
        };
        write(entry.isEnabled ? entry.note : PaletteMatches::tr("not available now"),
              entry.isBlamed && !isCurrent ? theme.blame : quiet, Qt::AlignRight, room.width() / 3);
        QFont font = option.font;
        font.setWeight(entry.isEnabled && (isCurrent || entry.isBlamed) ? QFont::DemiBold : QFont::Normal);
        painter->setFont(font);
        write(entry.isChecked ? entry.name + u"  ✓"_s : entry.name, entry.isEnabled ? theme.text : quiet, Qt::AlignLeft,
              room.width());
        font.setWeight(QFont::Normal);
        font.setPointSizeF(font.pointSizeF() * 0.92);
        painter->setFont(font);
        write(entry.context, quiet, Qt::AlignLeft, room.width());
        painter->restore();
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex&) const override
    {
        return {0, option.fontMetrics.height() + paletteRowPadding};
    }
};

/// The number after the word "rank", in English or in the user's language, if other words stand beside them.
std::optional<int> rankBesideOtherWords(const QString& typed)
{
    const QRegularExpression named(fill(uR"((?:\br|rank|%1)\s*(\d{1,7}))"_s,
                                        QRegularExpression::escape(fill(Text::tr("Rank %1"), QString()).trimmed())),
                                   QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = named.match(typed);
    if (!match.hasMatch() || match.captured() == typed.trimmed())
        return {};
    return match.captured(1).toInt();
}

} // namespace

CommandPalette::CommandPalette(Document& document, TimelineWidget* timeline, PaletteEntries commands, QWidget& window)
    : QDialog(&window, Qt::Popup), m_document(document), m_timeline(timeline), m_commands(std::move(commands)),
      m_typed(new QLineEdit), m_list(new QListView), m_footer(new QLabel), m_matches(new PaletteMatches(m_list))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Command Palette"));
    QFont large = font();
    large.setPointSizeF(large.pointSizeF() * 1.15);
    m_typed->setFont(large);
    m_typed->setAccessibleName(tr("Command or place"));
    m_typed->setPlaceholderText(timeline ? tr("A command, finding, rank, step or lane") : tr("A command"));
    m_typed->addAction(themedIcon(u"search"_s), QLineEdit::LeadingPosition);
    m_typed->setTextMargins(0, 4, 0, 4);
    m_typed->installEventFilter(this);
    m_list->setAccessibleName(tr("Matches"));
    m_list->setModel(m_matches);
    m_list->setItemDelegate(new PaletteRowDelegate(m_list));
    m_list->setUniformItemSizes(true);
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->viewport()->setAttribute(Qt::WA_Hover);
    m_footer->setForegroundRole(QPalette::PlaceholderText);
    m_footer->setContentsMargins(14, 6, 12, 6);

    auto* head = new QHBoxLayout;
    head->setContentsMargins(8, 8, 8, 8);
    head->addWidget(m_typed);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(1, 1, 1, 1);
    layout->setSpacing(0);
    layout->addLayout(head);
    layout->addWidget(m_list, 1);
    layout->addWidget(m_footer);
    layout->setSizeConstraint(QLayout::SetFixedSize);

    const int wide = std::min(fontMetrics().averageCharWidth() * 100, window.width() - 32);
    m_list->setFixedWidth(wide);
    move(window.mapToGlobal(QPoint((window.width() - wide) / 2, paletteTop)));

    connect(m_typed, &QLineEdit::textChanged, this, &CommandPalette::showMatches);
    connect(m_list, &QListView::clicked, this, &CommandPalette::choose);
    connect(&document.profile(), &OpenProfile::opened, this, &QDialog::reject);
    connect(&document.profile(), &OpenProfile::captureChanged, this, &CommandPalette::listEntries);
    connect(&document.analysis(), &Analysis::analysisChanged, this, &CommandPalette::listEntries);
    listEntries();
    m_typed->setFocus();
}

void CommandPalette::listEntries()
{
    PaletteEntries entries = m_timeline ? findingEntries(m_document) : PaletteEntries();
    entries.insert(entries.end(), m_commands.begin(), m_commands.end());
    if (m_timeline) {
        std::ranges::move(placeEntries(m_document), std::back_inserter(entries));
        std::ranges::move(laneEntries(m_document, *m_timeline), std::back_inserter(entries));
    }
    // Ranks may arrive while the user is choosing.
    const QModelIndex chosen = m_list->currentIndex();
    const std::optional<PaletteEntry> kept = chosen.row() > 0 ? std::optional(m_matches->entry(chosen)) : std::nullopt;
    m_matches->setEntries(std::move(entries));
    showMatches();
    for (int row = 0; kept && row < m_matches->rowCount(); ++row) {
        const PaletteEntry& entry = m_matches->entry(m_matches->index(row));
        if (entry.name == kept->name && entry.context == kept->context)
            return m_list->setCurrentIndex(m_matches->index(row));
    }
}

void CommandPalette::showMatches()
{
    const std::optional<int> rank = rankBesideOtherWords(m_typed->text());
    m_matches->search(m_typed->text(),
                      m_timeline && rank ? laneEntries(m_document, *m_timeline, rank) : PaletteEntries());
    // As high as its matches, within the upper part of the window.
    const int rowHeight = fontMetrics().height() + paletteRowPadding;
    const int mostRows = std::clamp((parentWidget()->height() - 3 * paletteTop) / rowHeight, 3, 12);
    m_list->setFixedHeight(std::min(m_matches->rowCount(), mostRows) * rowHeight);
    m_list->setCurrentIndex(m_matches->index(0));
    m_footer->setText(m_matches->rowCount() > 0 ? tr("↑ ↓ to choose, Enter to go, Esc to close")
                                                : tr("Nothing has that name. Ctrl+F searches the slices."));
}

void CommandPalette::choose(const QModelIndex& index)
{
    if (!index.isValid() || !m_matches->entry(index).isEnabled)
        return;
    // The focus goes back first, since a command may act on it, open a dialog or close the window.
    const std::function<void()> run = m_matches->entry(index).run;
    accept();
    run();
}

bool CommandPalette::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() != QEvent::KeyPress)
        return QDialog::eventFilter(watched, event);
    switch (static_cast<QKeyEvent*>(event)->key()) {
    case Qt::Key_Up:
    case Qt::Key_Down:
    case Qt::Key_PageUp:
    case Qt::Key_PageDown:
        QCoreApplication::sendEvent(m_list, event);
        return true;
    case Qt::Key_Return:
    case Qt::Key_Enter:
        choose(m_list->currentIndex());
        return true;
    default:
        return false;
    }
}

void CommandPalette::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setPen(Theme::of(palette()).mutedText);
    painter.drawRect(rect().adjusted(0, 0, -1, -1));
}

} // namespace rankline
