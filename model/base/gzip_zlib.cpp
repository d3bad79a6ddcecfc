#include "model/base/gzip.h"

#include <zlib.h>

namespace rankline {
namespace {

constexpr int gzipWindowBits = MAX_WBITS + 16; // which is how zlib is asked for gzip's header

} // namespace

std::uint32_t extendedCrc32(std::uint32_t crc, std::span<const unsigned char> bytes)
{
    return std::uint32_t(crc32_z(crc, bytes.data(), bytes.size()));
}

struct GzipInflater::State : z_stream {};

GzipInflater::GzipInflater() : m_state(std::make_unique<State>())
{
    if (inflateInit2(m_state.get(), gzipWindowBits) != Z_OK)
        throw std::bad_alloc();
}

GzipInflater::~GzipInflater()
{
    inflateEnd(m_state.get());
}

void GzipInflater::reset()
{
    inflateReset(m_state.get());
}

GzipInflater::Status GzipInflater::inflate(std::span<char>& input, std::span<char>& output)
{
    State& stream = *m_state;
    stream.next_in = reinterpret_cast<std::uint8_t*>(input.data());
    stream.avail_in = std::uint32_t(input.size());
    stream.next_out = reinterpret_cast<std::uint8_t*>(output.data());
    stream.avail_out = std::uint32_t(output.size());
    const int result = ::inflate(&stream, Z_NO_FLUSH);
    input = input.last(stream.avail_in);
    output = output.last(stream.avail_out);
    return result == Z_STREAM_END                    ? Status::AtEnd
           : result == Z_OK || result == Z_BUF_ERROR ? Status::Inside
                                                     : Status::Corrupt;
}

struct GzipDeflater::State : z_stream {};

GzipDeflater::GzipDeflater() : m_state(std::make_unique<State>())
{
    constexpr int defaultMemoryLevel = 8;
    if (deflateInit2(m_state.get(), Z_BEST_SPEED, Z_DEFLATED, gzipWindowBits, defaultMemoryLevel, Z_DEFAULT_STRATEGY) !=
        Z_OK)
        throw std::bad_alloc();
}

GzipDeflater::~GzipDeflater()
{
    deflateEnd(m_state.get());
}

GzipDeflater::Status GzipDeflater::deflate(std::string_view& input, std::span<char>& output, bool isLast)
{
    State& stream = *m_state;
    stream.next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(input.data()));
    stream.avail_in = std::uint32_t(input.size());
    stream.next_out = reinterpret_cast<std::uint8_t*>(output.data());
    stream.avail_out = std::uint32_t(output.size());
    const int result = ::deflate(&stream, isLast ? Z_FINISH : Z_NO_FLUSH);
    input.remove_prefix(input.size() - stream.avail_in);
    output = output.last(stream.avail_out);
    return result == Z_STREAM_END ? Status::AtEnd : result == Z_STREAM_ERROR ? Status::Failed : Status::Inside;
}

} // namespace rankline
