#include "model/import/formats/pickle/plain_data.h"

#include "model/base/error.h"
#include "model/base/json.h"
#include "model/base/limits.h"
#include "model/base/text.h"
#include "model/import/formats/chrome/chrome_event.h"

#include <QLocale>

#include <simdjson.h>

#include <cmath>

namespace rankline {
namespace {

PlainData::Id addJsonValue(simdjson::dom::element value, PlainData& data)
{
    using Type = simdjson::dom::element_type;
    std::vector<PlainData::Id> items;
    switch (value.type()) {
    case Type::ARRAY:
        for (const simdjson::dom::element item : simdjson::dom::array(value))
            items.push_back(addJsonValue(item, data));
        break;
    case Type::OBJECT:
        for (const simdjson::dom::key_value_pair member : simdjson::dom::object(value))
            items.insert(items.end(), {data.addText(member.key), addJsonValue(member.value, data)});
        break;
    case Type::STRING:
        return data.addText(std::string_view(value));
    case Type::INT64:
        return data.add(std::int64_t(value));
    case Type::UINT64:
    case Type::DOUBLE:
        return data.add(double(value));
    case Type::BOOL:
        return data.add(bool(value));
    default:
        return PlainData::nothing;
    }
    const PlainData::Id container = data.addContainer(value.is_object());
    data.append(container, value.is_object(), items);
    return container;
}

} // namespace

std::int64_t PlainData::Value::integer(std::int64_t fallback) const
{
    return is(Type::Integer) ? std::int64_t(bits()) : numberOr(text(), fallback);
}

PlainData::Value PlainData::Value::operator[](std::size_t index) const
{
    return index < size() ? item(isDictionary() ? 2 * index + 1 : index) : Value();
}

PlainData::Value PlainData::Value::keyAt(std::size_t index) const
{
    return isDictionary() && index < size() ? item(2 * index) : Value();
}

PlainData::Value PlainData::Value::find(std::string_view key) const
{
    for (std::size_t index = 0, count = isDictionary() ? size() : 0; index < count; ++index) {
        if (item(2 * index).text() == key)
            return item(2 * index + 1);
    }
    return {};
}

void PlainData::Value::appendJson(std::string& json, std::size_t mostBytes, int depth) const
{
    if (depth > limits::dumpDepth)
        throw Error(fill(Text::tr("it is nested more than %1 levels deep"), limits::dumpDepth));
    if (json.size() + text().size() > mostBytes)
        throw Error(fill(Text::tr("one of its calls takes more than %1"), formatBytes(std::int64_t(mostBytes))));
    if (isList() || isDictionary()) {
        json += isDictionary() ? '{' : '[';
        for (std::size_t index = 0; index < size(); ++index) {
            if (index > 0)
                json += ',';
            if (isDictionary()) {
                json += '"';
                appendEscapedJson(json, keyAt(index).is(Type::Text) ? keyAt(index).text()
                                                                    : std::to_string(keyAt(index).integer(0)));
                json += "\":";
            }
            (*this)[index].appendJson(json, mostBytes, depth + 1);
        }
        json += isDictionary() ? '}' : ']';
    } else if (is(Type::Text)) {
        json += '"';
        appendEscapedJson(json, text());
        json += '"';
    } else if (is(Type::Integer)) {
        json += std::to_string(integer(0));
    } else if (is(Type::Real) && std::isfinite(std::bit_cast<double>(bits()))) {
        json += QByteArray::number(std::bit_cast<double>(bits()), 'g', QLocale::FloatingPointShortest).toStdString();
    } else {
        json += !is(Type::Truth) ? "null" : isTrue() ? "true" : "false";
    }
}

PlainData::Id PlainData::add(Type type, std::uint64_t bits)
{
    m_types.append(Header{type, false});
    m_bits.append(bits);
    return Id(m_bits.size() - 1);
}

PlainData::Id PlainData::addText(std::string_view text)
{
    const std::uint64_t start = m_texts.size();
    m_texts += text;
    return add(Type::Text, start << 32U | text.size());
}

PlainData::Id PlainData::addContainer(bool isDictionary)
{
    return add(isDictionary ? Type::Dictionary : Type::List, 0);
}

bool PlainData::append(Id container, bool isDictionary, std::span<const Id> items)
{
    Header& header = m_types[container];
    if (header.type != (isDictionary ? Type::Dictionary : Type::List) || (isDictionary && items.size() % 2 != 0))
        return false;
    std::uint64_t start = m_bits[container] >> 32U;
    const std::uint64_t size = std::uint32_t(m_bits[container]);
    const std::uint64_t needed = size + items.size();
    // Most are filled at once, and need no room to grow.
    if (needed > (header.hasRoom ? std::bit_ceil(size) : size)) {
        header.hasRoom = size > 0;
        const std::uint64_t before = std::exchange(start, m_items.size());
        m_items.growTo(start + (header.hasRoom ? std::bit_ceil(needed) : needed));
        for (std::uint64_t place = 0; place < size; ++place)
            m_items[start + place] = m_items[before + place];
    }
    for (std::size_t place = 0; place < items.size(); ++place)
        m_items[start + size + place] = items[place];
    m_bits[container] = start << 32U | needed;
    return true;
}

PlainData readPlainJson(const QByteArray& json)
{
    simdjson::dom::parser parser;
    simdjson::dom::element root;
    simdjson::error_code error = parser.allocate(std::size_t(json.size()), limits::dumpDepth);
    if (!error)
        error = parser.parse(json.constData(), std::size_t(json.size())).get(root);
    if (error) {
        throw Error(fill(Text::tr("its JSON is cut or damaged (%1), and a dump without its last calls would mislead"),
                         simdjson::error_message(error)));
    }
    PlainData data;
    data.setRoot(addJsonValue(root, data));
    return data;
}

} // namespace rankline
