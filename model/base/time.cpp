#include "model/base/time.h"

#include "model/base/error.h"
#include "model/base/text.h"

#include <QRegularExpression>

#include <array>
#include <charconv>

namespace rankline {
namespace {

struct TimeUnit {
    Time size;
    int digits;
    std::string_view symbol;
};

constexpr std::array<TimeUnit, 4> timeUnits{
    {{second, 9, "s"}, {millisecond, 6, "ms"}, {microsecond, 3, "µs"}, {1, 0, "ns"}}};

const TimeUnit& unitOf(Time time)
{
    return *std::find_if(timeUnits.begin(), timeUnits.end() - 1,
                         [&](const TimeUnit& unit) { return std::abs(time) >= unit.size; });
}

std::string_view takeDigits(std::string_view& text)
{
    std::size_t length = 0;
    while (length < text.size() && text[length] >= '0' && text[length] <= '9')
        ++length;
    const std::string_view digits = text.substr(0, length);
    text.remove_prefix(length);
    return digits;
}

/// In one pass, for digits with or without a point, which is how profilers write nearly every time.
std::optional<Time> parsePlainDecimal(std::string_view text, int shift)
{
    constexpr std::ptrdiff_t safeDigits = 18;
    const auto digitAt = [&](std::size_t at) { return at < text.size() ? unsigned(text[at] - '0') : 10U; };
    std::uint64_t value = 0;
    std::size_t at = 0;
    for (; digitAt(at) < 10; ++at)
        value = value * 10 + digitAt(at);
    if (at == 0 || std::ptrdiff_t(at) + shift > safeDigits + 1 ||
        (std::ptrdiff_t(at) + shift > safeDigits && text[0] > '3'))
        return std::nullopt;
    if (at < text.size() && text[at++] != '.')
        return std::nullopt;
    for (int place = 0; place < shift; ++place)
        value = value * 10 + (digitAt(at) < 10 ? digitAt(at++) : 0);
    value += digitAt(at) >= 5 && digitAt(at) < 10 ? 1 : 0;
    while (digitAt(at) < 10)
        ++at;
    return at == text.size() ? std::optional(Time(value)) : std::nullopt;
}

bool takeChar(std::string_view& text, char wanted)
{
    const bool found = text.starts_with(wanted);
    text.remove_prefix(found ? 1 : 0);
    return found;
}

} // namespace

std::optional<Time> parseDecimal(std::string_view text, int shift)
{
    if (const std::optional<Time> plain = parsePlainDecimal(text, shift))
        return plain;
    const bool negative = takeChar(text, '-');
    const std::string_view whole = takeDigits(text);
    const std::string_view fraction = takeChar(text, '.') ? takeDigits(text) : std::string_view();
    std::int16_t exponent = 0;
    if (takeChar(text, 'e') || takeChar(text, 'E')) {
        takeChar(text, '+');
        const auto parsed = std::from_chars(text.data(), text.data() + text.size(), exponent);
        if (parsed.ec != std::errc())
            return std::nullopt;
        text.remove_prefix(static_cast<std::size_t>(parsed.ptr - text.data()));
    }
    if (!text.empty() || (whole.empty() && fraction.empty()))
        return std::nullopt;

    const auto digit = [&](std::size_t index) {
        if (index < whole.size())
            return whole[index] - '0';
        return index - whole.size() < fraction.size() ? fraction[index - whole.size()] - '0' : 0;
    };
    const std::ptrdiff_t kept = std::ssize(whole) + shift + exponent;
    if (kept < 0)
        return 0;
    Time value = 0;
    for (std::size_t index = 0; index < static_cast<std::size_t>(kept); ++index) {
        if (value >= timeLimit / 10)
            return std::nullopt;
        value = value * 10 + digit(index);
    }
    value += digit(static_cast<std::size_t>(kept)) >= 5 ? 1 : 0;
    return negative ? -value : value;
}

Time parseDuration(const QString& text)
{
    static const QRegularExpression form(uR"(^\s*\+?(-?[\d.]+)\s*(s|ms|us|µs|μs|ns)?\s*$)"_s);
    const auto match = form.match(text);
    const std::string symbol = match.captured(2).replace(u'u', u'µ').replace(u'μ', u'µ').toStdString();
    for (const TimeUnit& unit : timeUnits) {
        const auto time = parseDecimal(match.captured(1).toStdString(), unit.digits);
        if (time && (unit.symbol == symbol || (symbol.empty() && match.captured(1) == u"0")))
            return *time;
    }
    throw UsageError(fill(Text::tr("\"%1\" is not a time such as 1.5ms, 40us or 2s"), text));
}

QString formatDecimal(Time value, Time unit)
{
    QString fraction = toText(std::abs(value % unit) + unit).sliced(1);
    while (fraction.endsWith(u'0'))
        fraction.chop(1);
    return (value < 0 ? u"-"_s : QString()) + toText(std::abs(value / unit)) +
           (fraction.isEmpty() ? QString() : u'.' + fraction);
}

QString formatTime(Time time, Time resolution)
{
    if (time == 0)
        return u"0"_s;
    Time quantum = 1;
    while (quantum <= resolution / 10)
        quantum *= 10;
    const Time rounded = (time + (time < 0 ? -quantum : quantum) / 2) / quantum * quantum;
    const TimeUnit& unit = unitOf(rounded);
    return formatDecimal(rounded, unit.size) + u' ' + toText(unit.symbol);
}

QString formatDuration(Time duration)
{
    return formatTime(duration, std::abs(duration) / 100);
}

QString formatOffset(Time offset)
{
    return (offset > 0 ? u"+"_s : QString()) + formatTime(offset, std::min(std::abs(offset) / 100, microsecond));
}

} // namespace rankline
