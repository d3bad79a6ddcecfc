#include "model/base/json.h"

#include "model/base/text.h"

#include <simdjson.h>

namespace rankline {
namespace {

std::string rawJsonOf(simdjson::ondemand::value value)
{
    return std::string(trimmedJson(simdjson::to_json_string(value).value()));
}

} // namespace

std::string_view trimmedJson(std::string_view text)
{
    while (!text.empty() && isJsonSpace(text.back()))
        text.remove_suffix(1);
    while (!text.empty() && isJsonSpace(text.front()))
        text.remove_prefix(1);
    return text;
}

bool isValidUtf8(std::string_view text)
{
    return simdjson::validate_utf8(text);
}

void appendEscapedJson(std::string& json, std::string_view text)
{
    std::size_t plain = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto c = static_cast<unsigned char>(text[at]);
        if (c >= ' ' && c != '"' && c != '\\')
            continue;
        json.append(text, plain, at - plain) += '\\';
        if (c == '\n' || c == '\r')
            json += c == '\n' ? 'n' : 'r';
        else if (c < ' ')
            json.append(c < 16 ? "u000" : "u001") += "0123456789abcdef"[c % 16];
        else
            json += text[at];
        plain = at + 1;
    }
    json.append(text, plain);
}

std::string compactJson(std::string_view json)
{
    std::string room;
    return std::string(compactJson(json, room));
}

std::string_view compactJson(std::string_view json, std::string& room)
{
    room.resize(std::max(room.size(), json.size() + simdjson::SIMDJSON_PADDING));
    std::size_t length = 0;
    if (json.empty() || simdjson::minify(json.data(), json.size(), room.data(), length))
        return json;
    return {room.data(), length};
}

std::vector<JsonMember> jsonMembers(std::string_view json)
{
    std::vector<JsonMember> members;
    json = trimmedJson(json);
    if (!json.starts_with('{') && !json.starts_with('['))
        return members;
    const simdjson::padded_string padded(json);
    simdjson::ondemand::parser parser;
    try {
        simdjson::ondemand::document document = parser.iterate(padded);
        if (json.starts_with('{')) {
            for (auto field : document.get_object()) {
                const QString key = toText(field.unescaped_key().value());
                members.push_back({key, rawJsonOf(field.value())});
            }
        } else {
            for (auto element : document.get_array())
                members.push_back({{}, rawJsonOf(element.value())});
        }
    } catch (const simdjson::simdjson_error&) {
        return members;
    }
    return members;
}

QString jsonText(std::string_view json)
{
    if (!json.starts_with('"'))
        return toText(json);
    if (json.find('\\') == std::string_view::npos)
        return toText(json.substr(1, json.size() - 2));
    simdjson::dom::parser parser;
    std::string_view text;
    return toText(parser.parse(json.data(), json.size()).get(text) ? json : text);
}

std::string mergeJsonObjects(const std::string& earlier, const std::string& later)
{
    if (earlier.empty() || later.empty())
        return earlier + later;
    std::vector<JsonMember> members = jsonMembers(earlier);
    for (const JsonMember& member : jsonMembers(later)) {
        std::erase_if(members, [&](const JsonMember& old) { return old.key == member.key; });
        members.push_back(member);
    }
    std::string merged;
    for (const JsonMember& member : members)
        merged += (merged.empty() ? "" : ",") + jsonString(member.key).toStdString() + ':' + member.value;
    return '{' + merged + '}';
}

} // namespace rankline
