#pragma once

#include "model/analysis/report.h"

#include <QWidget>

class QLabel;
class QListWidget;

namespace rankline {

/// The summary, the ranked findings with their gains and hints, and the notes, as text to read.
class FindingsView : public QWidget {
    Q_OBJECT

public:
    explicit FindingsView(QWidget* parent = nullptr);

    void setReport(const Report& report);
    /// Empties the list and shows `message`, which is plain text, in place of the summary.
    void showMessage(const QString& message);

signals:
    /// A click, or Enter. Both signals count in Explanation::findings.
    void findingActivated(int index);
    /// A click, or the arrow keys.
    void currentFindingChanged(int index);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void activate(int row);
    void copy() const;

    QLabel* m_summary;
    QListWidget* m_list;
    int m_findingCount = 0; ///< the rows after these are notes
};

} // namespace rankline
