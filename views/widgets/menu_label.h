#pragma once

#include "model/base/text.h"

namespace rankline {

/// `text` without the meaning that menus give to ampersands and tabs.
inline QString menuLabel(const QString& text)
{
    return printable(text).replace(u'&', u"&&"_s);
}

} // namespace rankline
