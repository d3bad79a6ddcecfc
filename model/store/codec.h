#pragma once

#include "model/store/file_format.h"

#include <QByteArray>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rankline {

enum class Effort {
    Usual,
    Least ///< finds repeats only, which is nearly all that there is to gain in JSON
};
/// One zstd frame with a checksum.
QByteArray compress(std::string_view bytes, Effort effort = Effort::Usual);
/// Throws Error if the frame is damaged.
std::string decompress(std::string_view frame);
/// The same, with a message that names the workspace file and the remedy.
std::string decompressBlockOf(const QString& path, std::string_view frame);

constexpr std::size_t longestVarint = 10;

/// Writes `value - base` as a zigzag varint. The difference wraps, so any two values survive.
inline char* putVarint(char* out, std::int64_t value, std::int64_t base = 0)
{
    const std::uint64_t difference = static_cast<std::uint64_t>(value) - static_cast<std::uint64_t>(base);
    std::uint64_t bits = (difference << 1) ^ (0 - (difference >> 63));
    for (; bits >= 0x80; bits >>= 7)
        *out++ = static_cast<char>(bits | 0x80);
    *out++ = static_cast<char>(bits);
    return out;
}

/// Reads what putVarint wrote. The bytes must have passed a checksum or come from this process.
inline std::int64_t takeVarint(const char*& in, std::int64_t base = 0)
{
    std::uint64_t bits = 0;
    for (unsigned shift = 0;; shift += 7) {
        const auto byte = static_cast<std::uint8_t>(*in++);
        bits |= std::uint64_t{byte & 0x7fU} << (shift % 64);
        if (byte < 0x80)
            break;
    }
    return static_cast<std::int64_t>(((bits >> 1) ^ (0 - (bits & 1))) + static_cast<std::uint64_t>(base));
}

template <class Record>
constexpr std::size_t columnCount = std::tuple_size_v<typename Record::Columns>;

template <class Record>
constexpr bool isDeltaColumn(std::size_t column)
{
    return (Record::deltaColumns >> column & 1U) != 0;
}

/// A count, then one column after another: like values side by side compress best.
template <class Record>
QByteArray encodeBlock(std::span<const Record> records)
{
    std::vector<typename Record::Columns> table;
    table.reserve(records.size());
    for (const Record& record : records)
        table.push_back(record.toColumns());
    std::string bytes((records.size() * columnCount<Record> + 1) * longestVarint, '\0');
    char* out = putVarint(bytes.data(), std::ssize(records));
    for (std::size_t column = 0; column < columnCount<Record>; ++column) {
        std::int64_t base = 0;
        for (const auto& row : table) {
            out = putVarint(out, row[column], base);
            base = isDeltaColumn<Record>(column) ? row[column] : 0;
        }
    }
    return compress({bytes.data(), out});
}

/// Columns that a later format appended are zero in the blocks of an earlier one.
template <class Record>
std::vector<Record> decodeBlock(const std::string& bytes)
{
    const char* in = bytes.data();
    // A workspace may come from anywhere. The string's final NUL ends a varint, so none reads past it.
    const char* end = in + bytes.size();
    const auto count = static_cast<std::size_t>(takeVarint(in));
    if (count > bytes.size())
        rejectContradiction();
    std::vector<typename Record::Columns> table(count);
    for (std::size_t column = 0; column < columnCount<Record> && in < end; ++column) {
        std::int64_t base = 0;
        for (auto& row : table) {
            if (in >= end)
                rejectContradiction();
            row[column] = takeVarint(in, base);
            base = isDeltaColumn<Record>(column) ? row[column] : 0;
        }
    }
    std::vector<Record> records;
    records.reserve(table.size());
    for (const auto& row : table)
        records.push_back(Record::fromColumns(row));
    return records;
}

} // namespace rankline
