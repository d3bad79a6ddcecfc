#pragma once

#include <QString>

namespace rankline {

/// The first `longest` UTF-16 units, and an ellipsis if there are more. A surrogate pair is never split.
inline QString ellipsized(const QString& text, qsizetype longest)
{
    if (text.size() <= longest)
        return text;
    const bool splitsPair = longest > 0 && text.at(longest).isLowSurrogate();
    return text.left(splitsPair ? longest - 1 : longest) + u'…';
}

} // namespace rankline
