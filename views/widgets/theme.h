#pragma once

#include "model/store/rank_summary.h"

#include <QColor>
#include <QPalette>

namespace rankline {

/// The colours of the timeline, the charts and the window. A widget takes `Theme::of(palette())`, and again on
/// QEvent::PaletteChange.
struct Theme {
    bool isDark = false;
    QColor background;
    QColor panel; ///< behind labels and the ruler
    QColor grid;
    QColor border;
    QColor text;
    QColor mutedText;
    QColor accent; ///< the selection and links
    QColor anchor;
    QColor warning;
    // Each of these has one meaning, on every page and in every figure.
    QColor computing;
    QColor communication; ///< data in transfer
    QColor notOverlapped; ///< communication that no computing hides
    QColor waiting;       ///< for another rank. It is quiet, since who waits is not at fault
    QColor free;
    QColor host;  ///< work of the host that the device waits for
    QColor blame; ///< what holds the job up: a culprit, its cause, the critical path. Fit for text too

    static Theme light();
    static Theme dark();
    static Theme of(const QPalette& palette);

    /// For QApplication::setPalette, with the Fusion style.
    QPalette palette() const;
    /// The default colour of a slice. It depends only on role and name, so it is the same on every rank.
    QColor sliceColor(Role role, const QString& name = {}) const;
};

/// `from` at 0, `to` at 1.
QRgb blend(QRgb from, QRgb to, double share);
/// WCAG's ratio, from 1 to 21.
double contrastRatio(QRgb one, QRgb other);
/// Black or white, whichever reads better on `fill`.
QRgb labelColorOn(QRgb fill);

} // namespace rankline
