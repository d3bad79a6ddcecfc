#include "views/pages/topic_table.h"

#include "views/pages/page_splitter.h"
#include "views/widgets/data_table.h"

#include <QMenu>
#include <QToolButton>

namespace rankline {

TopicTable::TopicTable(Document& document, Topic topic, QWidget* parent)
    : Page(document, parent), m_topic(std::move(topic)), m_table(new DataTable(profile(), m_topic.title))
{
    if (!m_topic.keys.isEmpty()) {
        m_groupBy = new QToolButton;
        m_groupBy->setAccessibleName(fill(tr("Group %1 by"), m_topic.title));
        m_groupBy->setAutoRaise(true);
        m_groupBy->setPopupMode(QToolButton::InstantPopup);
        m_groupBy->setMenu(new QMenu(m_groupBy));
        for (const TopicKey& key : m_topic.keys) {
            QAction* action = m_groupBy->menu()->addAction(key.title, this, [this, name = key.name] {
                QStringList keys = m_keys;
                if (keys.removeAll(name) == 0)
                    keys << name;
                setKeys(keys);
            });
            action->setCheckable(true);
        }
        m_table->addBarWidget(m_groupBy);
    }
    setKeys({});
    m_table->setTitle(m_topic.title);
    setBody(m_table);
    setFocusProxy(m_table);

    m_table->leadTo(navigation());
    connect(&m_job, &Job::failed, m_table, &DataTable::showMessage);
    connect(&m_job, &Job::failed, this, &TopicTable::failed);
}

void TopicTable::setKeys(const QStringList& keys)
{
    m_keys = keys.isEmpty() ? m_topic.defaultKeys : keys;
    outdate();
    if (!m_groupBy)
        return;
    QStringList titles(m_keys.size());
    for (qsizetype n = 0; n < m_topic.keys.size(); ++n) {
        const qsizetype place = m_keys.indexOf(m_topic.keys[n].name);
        m_groupBy->menu()->actions()[n]->setChecked(place >= 0);
        if (place >= 0)
            titles[place] = m_topic.keys[n].title;
    }
    m_groupBy->setText(titles.isEmpty() ? tr("Group by") : fill(tr("By: %1"), titles.join(u", ")));
}

void TopicTable::fitInto(PageSplitter& splitter)
{
    // Queued, since the page may hide a table without rows.
    connect(
        this, &TopicTable::finished, &splitter,
        [this, &splitter] { splitter.fit(this, [height = m_table->heightForAllRows()] { return height; }); },
        Qt::QueuedConnection);
}

void TopicTable::refill()
{
    m_table->showMessage(tr("Summing up…"));
    emit filled({});
    startSumming(m_job);
}

void TopicTable::startSumming(Job& job)
{
    job.start([run = run(), topic = m_topic, request = SummaryRequest{scope(), m_keys}](
                  const CancelToken& cancel) { return summarise(topic, *run, request, cancel); },
              [this](const Table& table) { showTable(table); });
}

void TopicTable::showTable(const Table& table)
{
    if (table.rows.empty())
        m_table->showMessage(scope() == Scope() ? m_topic.advice : tr("The chosen ranks and time hold none of this."));
    else
        m_table->setContents(table);
    emit filled(table);
    emit finished(!table.rows.empty());
}

} // namespace rankline
