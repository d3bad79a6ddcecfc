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

std::string_view trimmedJson(std::string_view text);
bool isJsonNumber(std::string_view text);
bool isValidUtf8(std::string_view text);
/// Appends the inside of a JSON string.
void appendEscapedJson(std::string& json, std::string_view text);
std::string compactJson(std::string_view json);
/// The members of an object or the elements of an array, up to the first fault; none for any other value.
std::vector<JsonMember> jsonMembers(std::string_view json);
/// A string's content, or any other value as written.
QString jsonText(std::string_view json);
/// Both objects' members. Where a key repeats, `later` wins.
std::string mergeJsonObjects(const std::string& earlier, const std::string& later);

} // namespace rankline
