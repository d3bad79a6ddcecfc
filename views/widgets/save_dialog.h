#pragma once

#include "views/session/open_profile.h"

class QWidget;

namespace rankline {

struct SavePrompt {
    QString title;
    QString suggestedName;
    QString filters; ///< as for QFileDialog; a name without a suffix gets that of the chosen one
};

/// The filters of a prompt that saves a Picture.
QString pictureFilters();

/// Empty if the user cancels.
QString askSavePath(QWidget* parent, const SavePrompt& prompt);

/// Asks for a file, saves `contentFor(path)` in it, and tells the user if that fails.
void askAndSave(QWidget* parent, const OpenProfile& profile, const SavePrompt& prompt,
                const std::function<QByteArray(const QString& path)>& contentFor);

} // namespace rankline
