#include "model/base/glob.h"

namespace rankline {

// Qt's wildcards are for paths: their * stops at a slash, and brackets, which names are full of, begin a set.
bool matchesGlob(QStringView glob, QStringView text)
{
    qsizetype at = 0;
    qsizetype afterStar = -1;
    qsizetype retryFrom = 0;
    for (qsizetype position = 0; position < text.size();) {
        const bool isEscaped = at + 1 < glob.size() && glob[at] == u'\\';
        if (at < glob.size() && glob[at] == u'*') {
            afterStar = ++at;
            retryFrom = position;
        } else if (at < glob.size() && (glob[at] == u'?' || glob[isEscaped ? at + 1 : at] == text[position])) {
            at += isEscaped ? 2 : 1;
            ++position;
        } else if (afterStar >= 0) {
            at = afterStar;
            position = ++retryFrom;
        } else {
            return false;
        }
    }
    while (at < glob.size() && glob[at] == u'*')
        ++at;
    return at == glob.size();
}

QString globFor(QStringView text)
{
    QString glob;
    for (const QChar c : text) {
        if (c == u'*' || c == u'?' || c == u'\\')
            glob += u'\\';
        glob += c;
    }
    return glob;
}

} // namespace rankline
