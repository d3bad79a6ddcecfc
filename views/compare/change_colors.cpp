#include "views/compare/change_colors.h"

#include "model/base/text.h"

#include <cmath>

namespace rankline {

QColor unchangedColor(const Theme& theme)
{
    return QColor(theme.isDark ? 0x4b515b : 0xd5d8dd);
}

QColor slowerColor(const Theme& theme)
{
    return theme.blame;
}

QColor fasterColor(const Theme& theme)
{
    return QColor(theme.isDark ? 0x35c3dc : 0x0a9bb8);
}

QColor appearedColor(const Theme& theme)
{
    return QColor(theme.isDark ? 0xffc4cc : 0x6e0c1e);
}

QColor vanishedColor(const Theme& theme)
{
    return QColor(theme.isDark ? 0xc2f1f9 : 0x0a4656);
}

QColor changeColor(const Theme& theme, double strength)
{
    // Any less could not be told from grey.
    constexpr double faintest = 0.22;
    if (strength == 0)
        return unchangedColor(theme);
    return blend(unchangedColor(theme).rgb(), (strength > 0 ? slowerColor(theme) : fasterColor(theme)).rgb(),
                 faintest + (1 - faintest) * std::min(std::abs(strength), 1.0));
}

QColor changeColor(const Theme& theme, const Both<Time>& times)
{
    if (times.base == times.next)
        return unchangedColor(theme);
    if (times.base <= 0 || times.next <= 0)
        return times.next > times.base ? appearedColor(theme) : vanishedColor(theme);
    return changeColor(theme, std::log2(double(times.next) / double(times.base)));
}

QColor sideColor(const Theme& theme, Which which)
{
    if (which == Which::Base)
        return QColor(theme.isDark ? 0x9aa8c4 : 0x4a5670);
    return QColor(theme.isDark ? 0xc79bf2 : 0x7a3fb8);
}

QList<std::pair<QString, QColor>> changeLegend(const Theme& theme)
{
    return {{Text::tr("Vanished"), vanishedColor(theme)},    {Text::tr("Half the time or less"), fasterColor(theme)},
            {Text::tr("Faster"), changeColor(theme, -0.25)}, {Text::tr("Within noise"), unchangedColor(theme)},
            {Text::tr("Slower"), changeColor(theme, 0.25)},  {Text::tr("Twice or more"), slowerColor(theme)},
            {Text::tr("Appeared"), appearedColor(theme)}};
}

QString colorLegendHtml(const QList<std::pair<QString, QColor>>& entries)
{
    QStringList parts;
    for (const auto& [text, swatch] : entries) {
        parts << fill(u"<span style='background:%1'>&nbsp;&nbsp;&nbsp;&nbsp;</span>&nbsp;%2"_s, swatch.name(),
                      htmlText(text).replace(u' ', u"&nbsp;"_s));
    }
    return parts.join(u" &nbsp; "_s);
}

} // namespace rankline
