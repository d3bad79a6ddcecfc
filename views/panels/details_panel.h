#pragma once

#include "model/explore/same_op.h"
#include "views/panels/slice_story.h"

#include <QStackedWidget>

class QLabel;
class QTextBrowser;

namespace rankline {

class ArgumentTree;
class DataTable;

/// The selected slice: its facts, its flow and call stack, its arguments, and the same op on the other ranks.
class DetailsPanel : public QStackedWidget {
    Q_OBJECT

public:
    explicit DetailsPanel(Document& document, QWidget* parent = nullptr);

protected:
    void changeEvent(QEvent* event) override;
    void showEvent(QShowEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void readSelection();
    void showStory();
    void showContext();
    void compareRanks();
    void showOtherRanks(const std::vector<RankSlice>& slices);

    Document& m_document;
    QLabel* m_message;
    QTextBrowser* m_facts;
    QTextBrowser* m_context;
    ArgumentTree* m_arguments;
    QStackedWidget* m_comparison;
    DataTable* m_otherRanks;
    QWidget* m_waitChart;
    std::optional<SliceStory> m_story;
    std::vector<RankSlice> m_sameOp;
    Job m_storyJob;
    Job m_sameOpJob;
};

} // namespace rankline
