#pragma once

#include "model/base/chunked_vector.h"

#include <QByteArray>

#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace rankline {

/// Numbers, text, lists and dictionaries, as a pickle or JSON holds them. Values refer to each other by number, so
/// sharing costs nothing and no nesting can overflow the stack.
class PlainData {
public:
    using Id = std::uint32_t;
    enum class Type : std::uint8_t { Nothing, Truth, Integer, Real, Text, List, Dictionary };
    static constexpr Id nothing = 0;
    /// What a value lacks, or is not, reads as nothing.
    class Value {
    public:
        Value() = default;
        Value(const PlainData& data, Id id)
            : m_data(&data), m_bits(data.m_bits[id]), m_id(id), m_type(data.m_types[id].type)
        {
        }

        bool exists() const { return m_data != nullptr; }
        /// Equal for all the places that share this value.
        Id id() const { return m_id; }
        bool isDictionary() const { return is(Type::Dictionary); }
        bool isList() const { return is(Type::List); }
        bool isTrue() const { return is(Type::Truth) && bits() != 0; }
        /// Also of text, since JSON dumps quote some numbers.
        std::int64_t integer(std::int64_t fallback) const;
        std::string_view text() const
        {
            return is(Type::Text) ? std::string_view(m_data->m_texts.data() + (bits() >> 32U), std::uint32_t(bits()))
                                  : std::string_view();
        }
        /// Of a list, or of a dictionary's entries.
        std::size_t size() const
        {
            return isList() ? std::uint32_t(bits()) : isDictionary() ? std::uint32_t(bits()) / 2 : 0;
        }
        Value operator[](std::size_t index) const;
        Value keyAt(std::size_t index) const;
        Value find(std::string_view key) const;
        /// Throws Error once `json` exceeds `mostBytes`, or beyond limits::dumpDepth: a pickle can hold itself.
        void appendJson(std::string& json, std::size_t mostBytes, int depth = 0) const;

    private:
        bool is(Type type) const { return m_type == type; }
        std::uint64_t bits() const { return m_bits; }
        /// Keys and values take turns in a dictionary.
        Value item(std::size_t place) const { return {*m_data, m_data->m_items[(bits() >> 32U) + place]}; }

        const PlainData* m_data = nullptr;
        std::uint64_t m_bits = 0;
        Id m_id = 0;
        Type m_type = Type::Nothing;
    };

    PlainData() { add(Type::Nothing, 0); }

    Id add(bool truth) { return add(Type::Truth, truth ? 1 : 0); }
    Id add(std::int64_t number) { return add(Type::Integer, std::uint64_t(number)); }
    Id add(double number) { return add(Type::Real, std::bit_cast<std::uint64_t>(number)); }
    Id addText(std::string_view text);
    Id addContainer(bool isDictionary);
    /// `items` must lie elsewhere. False if `container` is none of that sort.
    bool append(Id container, bool isDictionary, std::span<const Id> items);

    Value root() const { return {*this, m_root}; }
    void setRoot(Id root) { m_root = root; }

private:
    struct Header {
        Type type : 7;
        bool hasRoom : 1; ///< up to the next power of two
    };

    Id add(Type type, std::uint64_t bits);

    // Nine bytes a value, and no copy as they grow. A text or a container has its start above its size.
    ChunkedVector<Header> m_types;
    ChunkedVector<std::uint64_t> m_bits;
    ChunkedVector<Id> m_items;
    std::string m_texts;
    Id m_root = 0;
};

/// Throws Error with the cause.
PlainData readPlainJson(const QByteArray& json);

} // namespace rankline
