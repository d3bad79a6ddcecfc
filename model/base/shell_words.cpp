#include "model/base/shell_words.h"

#include "model/base/text.h"

#include <QRegularExpression>

namespace rankline {

QString shellLine(QStringList words)
{
    static const QRegularExpression plain(uR"(\A[\w@%+=:,./-]+\z)"_s);
    for (QString& word : words) {
        if (!word.contains(plain))
            word = u'\'' + word.replace(u'\'', uR"('\'')"_s) + u'\'';
    }
    return words.join(u' ');
}

} // namespace rankline
