#pragma once

#include <QtGlobal>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

// The build chooses gzip_isal.cpp where ISA-L is installed, since that is several times as fast, and else
// gzip_zlib.cpp.

namespace rankline {

std::uint32_t extendedCrc32(std::uint32_t crc, std::span<const unsigned char> bytes);

// Both take from the front of `input` and fill the front of `output`, shortening both.

class GzipInflater {
public:
    enum class Status { Inside, AtEnd, Corrupt };

    GzipInflater();
    ~GzipInflater();
    Q_DISABLE_COPY_MOVE(GzipInflater)

    Status inflate(std::span<char>& input, std::span<char>& output);
    /// For the next member.
    void reset();

private:
    struct State;
    std::unique_ptr<State> m_state;
};

class GzipDeflater {
public:
    enum class Status { Inside, AtEnd, Failed };

    GzipDeflater();
    ~GzipDeflater();
    Q_DISABLE_COPY_MOVE(GzipDeflater)

    /// With `isLast`, call it until it is at the end.
    Status deflate(std::string_view& input, std::span<char>& output, bool isLast);

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace rankline
