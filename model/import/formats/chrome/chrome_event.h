#pragma once

#include "model/import/ingest/sink/event_batch.h"

#include <QByteArrayView>
#include <charconv>
#include <cstring>

namespace rankline {

/// A key where it stands in padded JSON text, just after its opening quote.
struct RawKey {
    const char* text = nullptr;

    template <std::size_t Size>
    bool is(const char (&wanted)[Size]) const
    {
        return std::memcmp(text, wanted, Size - 1) == 0 && text[Size - 1] == '"';
    }
};

/// The fields of one event. Strings are unescaped and all else is as written, so "7" and 7 are the same id.
struct ChromeEvent {
    struct Argument {
        RawKey key;
        std::string_view value;
    };

    std::string_view phase, name, category, pid, tid, ts, dur, id, id2, scope, reach, bindingPoint, colorName, bindId;
    std::string_view flowIn, flowOut, flowCategory;
    std::string_view unfinished, unit; ///< of a slice and of a counter in our merged trace
    std::string_view argumentsText;
    std::vector<Argument> arguments;

    template <std::size_t Size>
    std::string_view argument(const char (&key)[Size]) const
    {
        for (const Argument& candidate : arguments) {
            if (candidate.key.is(key))
                return candidate.value;
        }
        return {};
    }
};

/// `fallback` unless all of the text is a number.
template <class Number>
Number numberOr(std::string_view text, Number fallback)
{
    Number number{};
    const auto result = std::from_chars(text.data(), text.data() + text.size(), number);
    return result.ec == std::errc() && result.ptr == text.data() + text.size() ? number : fallback;
}

#ifndef __cpp_lib_to_chars // libc++ reads only integers so
template <>
inline double numberOr(std::string_view text, double fallback)
{
    bool isNumber = false;
    const double number = QByteArrayView(text).toDouble(&isNumber);
    return isNumber ? number : fallback;
}
#endif

} // namespace rankline
