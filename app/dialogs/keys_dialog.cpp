#include "app/dialogs/keys_dialog.h"

#include "app/dialogs/menu_text.h"
#include "views/timeline/timeline_widget.h"

#include <QDialogButtonBox>
#include <QMenuBar>
#include <QTextBrowser>
#include <QVBoxLayout>

namespace rankline {
namespace {

using KeyRows = QList<std::pair<QString, QString>>;

KeyRows keysOfMenu(const QMenu& menu)
{
    KeyRows rows;
    for (const QAction* action : menu.actions()) {
        QStringList keys;
        for (const QKeySequence& key : action->shortcuts())
            keys << key.toString(QKeySequence::NativeText);
        if (!keys.isEmpty())
            rows.append({keys.join(u" · "), plainMenuText(action->text())});
        if (action->menu())
            rows += keysOfMenu(*action->menu());
    }
    return rows;
}

QString keySectionHtml(const QString& title, const KeyRows& rows)
{
    QString html = fill(u"<tr><td colspan='2' style='padding:8px 0 2px 0'><big>%1</big></td></tr>"_s, htmlText(title));
    for (const auto& [keys, effect] : rows)
        html += fill(u"<tr><td style='padding-right:12px'><b>%1</b></td><td>%2</td></tr>"_s, htmlText(keys),
                     htmlText(effect));
    return html;
}

} // namespace

KeysDialog::KeysDialog(const QMenuBar& menuBar, QWidget* parent) : QDialog(parent)
{
    setWindowTitle(tr("Keys and Gestures"));
    constexpr qsizetype rowsOfColumn = 26;
    QStringList columns{keySectionHtml(tr("In the timeline"), TimelineWidget::gestures())};
    qsizetype rowCount = TimelineWidget::gestures().size();
    for (const QAction* title : menuBar.actions()) {
        const KeyRows rows = keysOfMenu(*title->menu());
        if (rowCount + rows.size() > rowsOfColumn) {
            columns.append(QString());
            rowCount = 0;
        }
        columns.last() += keySectionHtml(plainMenuText(title->text()), rows);
        rowCount += rows.size();
    }
    auto* browser = new QTextBrowser;
    browser->setAccessibleName(windowTitle());
    browser->document()->setDocumentMargin(10);
    browser->setHtml(fill(u"<table width='100%'><tr><td width='40%'><table>%1</table></td></tr></table>"_s,
                          columns.join(u"</table></td><td style='padding-left:18px'><table>")));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(browser);
    layout->addWidget(buttons);
    resize(1160, 600);
}

} // namespace rankline
