#pragma once

#include <QLabel>

namespace rankline {

/// Plain text over as many lines as it needs.
inline QLabel* newWrappedLabel(const QString& text, QPalette::ColorRole role = QPalette::PlaceholderText)
{
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setForegroundRole(role);
    return label;
}

} // namespace rankline
