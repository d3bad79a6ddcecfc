#pragma once

#include "app/window/comparer.h"
#include "views/widgets/export_guard.h"

#include <QWidget>

class QLabel;
class QStackedWidget;

namespace rankline {

class Banner;
class CompareChooser;
class ComparisonView;
class ImportProgressBar;

/// The offer of what to compare with, the progress of that, or the comparison under its head line.
class ComparePage : public QWidget, public ExportGuard {
    Q_OBJECT

public:
    ComparePage(Document& document, Comparer& comparer, QWidget* parent = nullptr);

    /// Shows the offer even where there is a comparison.
    void offerChoice();
    void compareWith(const QStringList& paths);
    /// Asks where the timeline of both runs goes.
    void saveFigure();
    void checkExportTarget(const QString& path) const override;

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QWidget* newBusyPart();
    QWidget* newResultPart();
    void followComparer();
    void showResult();
    void showPart();
    void chooseSides();
    void savePage();
    void save(const QString& path, const std::function<QByteArray(const CancelToken&)>& content);

    Comparer& m_comparer;
    Messages& m_messages;
    Banner* m_banner;
    CompareChooser* m_chooser;
    QLabel* m_status;
    ImportProgressBar* m_progress;
    QLabel* m_headLine;
    ComparisonView* m_view;
    QWidget* m_busyPart;
    QWidget* m_resultPart;
    QStackedWidget* m_parts;
    bool m_isChoosing = false;
    Job m_saving;
};

} // namespace rankline
