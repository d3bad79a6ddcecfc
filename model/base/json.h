#pragma once

#include <QString>

#include <string>
#include <string_view>
#include <vector>

// JSON handled as text. QJsonDocument would round large ids and reorder keys.

namespace rankline {

struct JsonMember {
    QString key;       ///< empty for an element of an array
    std::string value; ///< as written
};

constexpr bool isJsonSpace(char c)
{
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

constexpr bool isJsonNumber(std::string_view text)
{
    const char* at = text.data();
    const char* const end = at + text.size();
    const auto take = [&](char one, char other) { return at != end && (*at == one || *at == other) && ++at; };
    const auto digits = [&] {
        const char* first = at;
        while (at != end && unsigned(*at - '0') < 10)
            ++at;
        return at != first;
    };
    take('-', '-');
    if (!take('0', '0') && !digits())
        return false;
    if (take('.', '.') && !digits())
        return false;
    if (take('e', 'E')) {
        take('+', '-');
        if (!digits())
            return false;
    }
    return at == end;
}

std::string_view trimmedJson(std::string_view text);
bool isValidUtf8(std::string_view text);
/// Appends the inside of a JSON string.
void appendEscapedJson(std::string& json, std::string_view text);
std::string compactJson(std::string_view json);
/// The same in `room`, which a loop can use again.
std::string_view compactJson(std::string_view json, std::string& room);
/// The members of an object or the elements of an array, up to the first fault; none for any other value.
std::vector<JsonMember> jsonMembers(std::string_view json);
/// A string's content, or any other value as written.
QString jsonText(std::string_view json);
/// Both objects' members. Where a key repeats, `later` wins.
std::string mergeJsonObjects(const std::string& earlier, const std::string& later);

} // namespace rankline
