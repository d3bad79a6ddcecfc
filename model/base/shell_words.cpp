#include "model/base/shell_words.h"

#include "model/base/text.h"

#include <QRegularExpression>

namespace rankline {

QString shellLine(QStringList words)
{
#ifdef Q_OS_WIN
    static const QRegularExpression plain(uR"(\A[\w+=:./-]+\z)"_s);
#else
    static const QRegularExpression plain(uR"(\A[\w@%+=:,./-]+\z)"_s);
#endif
    for (QString& word : words) {
        if (word.contains(plain))
            continue;
#ifdef Q_OS_WIN
        // For PowerShell, since nothing keeps cmd from reading a percent sign. It takes typographic quotes too.
        static const QRegularExpression quote(u"(['\u2018-\u201b])"_s);
        word = u'\'' + word.replace(quote, uR"(\1\1)"_s) + u'\'';
#else
        word = u'\'' + word.replace(u'\'', uR"('\'')"_s) + u'\'';
#endif
    }
    return words.join(u' ');
}

} // namespace rankline
