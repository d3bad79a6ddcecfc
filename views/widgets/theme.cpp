#include "views/widgets/theme.h"

#include <cmath>

namespace rankline {
namespace {

bool isOddlyNumbered(QStringView name)
{
    const auto digit = std::find_if(name.rbegin(), name.rend(), [](QChar c) { return c.isDigit(); });
    return digit != name.rend() && digit->digitValue() % 2 != 0;
}

/// FNV-1a of the letters. Digits are left out, so that numbered repeats of one op look alike.
std::uint32_t stableNameHash(const QString& name)
{
    std::uint32_t hash = 2166136261U;
    for (const QChar character : name) {
        if (!character.isDigit())
            hash = (hash ^ character.unicode()) * 16777619U;
    }
    return hash ^ (hash >> 15);
}

double luminance(QRgb color)
{
    static const auto linear = [] {
        std::array<double, 256> table{};
        for (std::size_t i = 0; i < table.size(); ++i) {
            const double value = double(i) / 255;
            table[i] = value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
        }
        return table;
    }();
    return 0.2126 * linear[qRed(color)] + 0.7152 * linear[qGreen(color)] + 0.0722 * linear[qBlue(color)];
}

} // namespace

Theme Theme::light()
{
    return {.isDark = false,
            .background = 0xffffff,
            .panel = 0xf5f6f8,
            .grid = 0xeceef2,
            .border = 0xd0d5dd,
            .text = 0x1c2330,
            .mutedText = 0x5b6575,
            .accent = 0x2563eb,
            .anchor = 0x9c27b0,
            .warning = 0x9c4a06,
            .computing = 0x2b78c2,
            .communication = 0xf5bd4f,
            .notOverlapped = 0xd9790f,
            .waiting = 0xcdbf9f,
            .free = 0xdfe2e7,
            .host = 0x1b7f6b,
            .blame = 0xc81e3a};
}

Theme Theme::dark()
{
    return {.isDark = true,
            .background = 0x16191f,
            .panel = 0x1f232b,
            .grid = 0x262b34,
            .border = 0x3b424f,
            .text = 0xe4e7ec,
            .mutedText = 0x9aa4b4,
            .accent = 0x6ea8fe,
            .anchor = 0xe08cf0,
            .warning = 0xf5b74e,
            .computing = 0x4c9be8,
            .communication = 0xe8b84f,
            .notOverlapped = 0xd97f1c,
            .waiting = 0x77694b,
            .free = 0x566070,
            .host = 0x3bab92,
            .blame = 0xff6b7f};
}

Theme Theme::of(const QPalette& palette)
{
    return palette.color(QPalette::Window).lightness() < 128 ? dark() : light();
}

QPalette Theme::palette() const
{
    QPalette result(panel, panel);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        result.setColor(role, text);
        result.setColor(QPalette::Disabled, role, blend(mutedText.rgb(), panel.rgb(), 0.4));
    }
    result.setColor(QPalette::Base, background);
    result.setColor(QPalette::AlternateBase, blend(background.rgb(), panel.rgb(), 0.7));
    result.setColor(QPalette::ToolTipBase, background);
    result.setColor(QPalette::PlaceholderText, mutedText);
    result.setColor(QPalette::Mid, border);
    result.setColor(QPalette::Highlight, accent);
    result.setColor(QPalette::HighlightedText, labelColorOn(accent.rgb()));
    result.setColor(QPalette::Link, accent);
    result.setColor(QPalette::LinkVisited, accent);
    return result;
}

QColor Theme::sliceColor(Role role, const QString& name) const
{
    // No orange or red among these: those mean communication and blame.
    static constexpr std::array<QRgb, 10> named{0x6cc0b0, 0x9d92dc, 0x8cc47e, 0xc9a0dc, 0x72bcd8,
                                                0xb7c46c, 0xb88fd4, 0x5fb890, 0x94a8e6, 0xa9b4c9};
    // A kernel is often one pixel wide, so each of these stands out from the background by 3 to 1.
    static constexpr std::array<QRgb, 5> blues{0x2b78c2, 0x1f63a8, 0x418ad0, 0x3a6cc0, 0x2f84c8};
    static constexpr std::array<QRgb, 5> bluesOnDark{0x4c9be8, 0x3f8fe0, 0x6db1f2, 0x6395f0, 0x80bdf5};
    const std::uint32_t hash = stableNameHash(name);
    const QRgb own = named[hash % named.size()];
    switch (role) {
    case Role::Computing:
        return computing;
    case Role::Kernel:
        return name.isEmpty() ? computing : QColor((isDark ? bluesOnDark : blues)[hash % blues.size()]);
    case Role::Collective:
    case Role::Communication:
        return communication;
    case Role::NotOverlapped:
        return notOverlapped;
    case Role::Free:
    case Role::ProfilerSpan:
        return free;
    case Role::Step:
        return isDark ? 0x566179 : 0x5a6680;
    case Role::Structure:
        // Neighbours differ in their last digit, and so in their shade.
        return blend(isDark ? 0x566179 : 0x5a6680, background.rgb(),
                     (name.endsWith(u"ackward") ? 0.45 : 0.1) + (isOddlyNumbered(name) ? 0.15 : 0));
    case Role::Annotation:
        // Deeper than the ops, so that what the user named stands out.
        return std::array<QRgb, 4>{0x1b7f6b, 0x7a52b8, 0x1f6f8f, 0x4f7d2a}[hash % 4];
    case Role::PythonFrame:
        return blend(own, isDark ? 0x30353f : 0xe9ebef, isDark ? 0.6 : 0.42);
    case Role::DeviceTask:
    case Role::DeviceAnnotation:
        return blend(own, free.rgb(), 0.5);
    default:
        return isDark ? blend(own, background.rgb(), 0.14) : blend(own, background.rgb(), 0.12);
    }
}

QRgb blend(QRgb from, QRgb to, double share)
{
    const auto mix = [share](int a, int b) { return a + int((b - a) * share); };
    return qRgb(mix(qRed(from), qRed(to)), mix(qGreen(from), qGreen(to)), mix(qBlue(from), qBlue(to)));
}

double contrastRatio(QRgb one, QRgb other)
{
    const double ratio = (luminance(one) + 0.05) / (luminance(other) + 0.05);
    return std::max(ratio, 1 / ratio);
}

QRgb labelColorOn(QRgb fill)
{
    constexpr QRgb white = 0xffffffff;
    constexpr QRgb black = 0xff000000;
    return contrastRatio(fill, white) >= 4.5 ? white : black;
}

} // namespace rankline
