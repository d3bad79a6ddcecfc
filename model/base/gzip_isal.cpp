#include "model/base/gzip.h"

#include <array>
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

namespace rankline {

std::uint32_t extendedCrc32(std::uint32_t crc, std::span<const unsigned char> bytes)
{
    return crc32_gzip_refl(crc, bytes.data(), bytes.size());
}

struct GzipInflater::State : inflate_state {};

GzipInflater::GzipInflater() : m_state(std::make_unique<State>())
{
    isal_inflate_init(m_state.get());
}

GzipInflater::~GzipInflater() = default;

void GzipInflater::reset()
{
    isal_inflate_reset(m_state.get());
}

GzipInflater::Status GzipInflater::inflate(std::span<char>& input, std::span<char>& output)
{
    State& stream = *m_state;
    stream.crc_flag = ISAL_GZIP;
    stream.next_in = reinterpret_cast<std::uint8_t*>(input.data());
    stream.avail_in = std::uint32_t(input.size());
    stream.next_out = reinterpret_cast<std::uint8_t*>(output.data());
    stream.avail_out = std::uint32_t(output.size());
    const int result = isal_inflate(&stream);
    input = input.last(stream.avail_in);
    output = output.last(stream.avail_out);
    return result < 0 ? Status::Corrupt : stream.block_state == ISAL_BLOCK_FINISH ? Status::AtEnd : Status::Inside;
}

struct GzipDeflater::State : isal_zstream {
    std::array<std::uint8_t, ISAL_DEF_LVL2_DEFAULT> memory;
};

GzipDeflater::GzipDeflater() : m_state(std::make_unique<State>())
{
    isal_deflate_init(m_state.get());
    m_state->gzip_flag = IGZIP_GZIP;
    m_state->level = 2;
    m_state->level_buf = m_state->memory.data();
    m_state->level_buf_size = ISAL_DEF_LVL2_DEFAULT;
}

GzipDeflater::~GzipDeflater() = default;

GzipDeflater::Status GzipDeflater::deflate(std::string_view& input, std::span<char>& output, bool isLast)
{
    State& stream = *m_state;
    stream.end_of_stream = isLast ? 1 : 0;
    stream.next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(input.data()));
    stream.avail_in = std::uint32_t(input.size());
    stream.next_out = reinterpret_cast<std::uint8_t*>(output.data());
    stream.avail_out = std::uint32_t(output.size());
    const int result = isal_deflate(&stream);
    input.remove_prefix(input.size() - stream.avail_in);
    output = output.last(stream.avail_out);
    return result != COMP_OK                           ? Status::Failed
           : stream.internal_state.state == ZSTATE_END ? Status::AtEnd
                                                       : Status::Inside;
}

} // namespace rankline
