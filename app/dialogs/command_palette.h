#pragma once

#include "app/dialogs/palette_entries.h"

#include <QDialog>

class QLabel;
class QLineEdit;
class QListView;

namespace rankline {

class PaletteMatches;

/// Finds a command, finding, step, rank or lane by a few letters of its name. It closes as a menu does.
class CommandPalette : public QDialog {
    Q_OBJECT

public:
    /// `timeline` is null while no profile is shown. `commands` come from commandEntries().
    CommandPalette(Document& document, TimelineWidget* timeline, PaletteEntries commands, QWidget& window);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void listEntries();
    void showMatches();
    void choose(const QModelIndex& index);

    Document& m_document;
    TimelineWidget* m_timeline;
    const PaletteEntries m_commands;
    QLineEdit* m_typed;
    QListView* m_list;
    QLabel* m_footer;
    PaletteMatches* m_matches;
};

} // namespace rankline
