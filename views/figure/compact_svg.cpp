#include "views/figure/compact_svg.h"

#include "model/base/text.h"

#include <QRegularExpression>

namespace rankline {

QByteArray compactSvg(const QByteArray& svg)
{
    // A trace's text cannot match either pattern, since its brackets and quotes are escaped.
    static const QRegularExpression emptyGroup(uR"(<g [^<>]*>\s*</g>\s*)"_s);
    static const QRegularExpression fontFamily(uR"( font-family="([^"]*)\")"_s);
    return QString::fromUtf8(svg)
        .remove(emptyGroup)
        .replace(fontFamily, uR"( font-family="\1, sans-serif")"_s)
        .toUtf8();
}

} // namespace rankline
