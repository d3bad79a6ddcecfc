#pragma once

#include "model/base/text.h"

#include <QRegularExpression>

namespace rankline {

/// The text of a menu or an action as it is read: without its mnemonic, its ellipsis and what follows a tab.
inline QString plainMenuText(const QString& text)
{
    static const QRegularExpression marks(uR"(\(&\w\)|&(.)|…$)"_s);
    return text.section(u'\t', 0, 0).replace(marks, u"\\1"_s);
}

} // namespace rankline
