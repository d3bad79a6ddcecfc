#include "model/import/input/byte_stream.h"

#include "model/base/error.h"
#include "model/base/gzip.h"
#include "model/base/limits.h"
#include "model/base/text.h"

#include <zstd.h>
#include <zstd_errors.h>

#include <QFileInfo>
#include <span>

namespace rankline {

class ByteStream::Decoder {
public:
    enum class Status { Inside, BetweenMembers, Corrupt };

    virtual ~Decoder() = default;
    /// Takes from the front of `input` and fills the front of `output`, shortening both.
    virtual Status decode(std::span<char>& input, std::span<char>& output) = 0;
};

class ByteStream::GzipDecoder : public Decoder {
public:
    Status decode(std::span<char>& input, std::span<char>& output) override
    {
        if (m_status == GzipInflater::Status::AtEnd) {
            while (!input.empty() && input.front() == '\0') // block devices and tar pad with zeros
                input = input.subspan(1);
            if (input.empty())
                return Status::BetweenMembers;
            m_inflater.reset();
        }
        m_status = m_inflater.inflate(input, output);
        if (m_status == GzipInflater::Status::Corrupt)
            return Status::Corrupt;
        return m_status == GzipInflater::Status::AtEnd ? Status::BetweenMembers : Status::Inside;
    }

private:
    GzipInflater m_inflater;
    GzipInflater::Status m_status = GzipInflater::Status::Inside;
};

class ByteStream::ZstdDecoder : public Decoder {
public:
    ZstdDecoder() { ZSTD_DCtx_setParameter(m_context.get(), ZSTD_d_windowLogMax, limits::zstdWindowBits); }

    Status decode(std::span<char>& input, std::span<char>& output) override
    {
        ZSTD_inBuffer in{input.data(), input.size(), 0};
        ZSTD_outBuffer out{output.data(), output.size(), 0};
        const std::size_t result = ZSTD_decompressStream(m_context.get(), &out, &in);
        input = input.subspan(in.pos);
        output = output.subspan(out.pos);
        if (ZSTD_getErrorCode(result) == ZSTD_error_frameParameter_windowTooLarge)
            throw Error(fill(Text::tr("its zstd window is larger than that of --long=%1"), limits::zstdWindowBits));
        if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation)
            throw Error(Text::tr("there is not enough memory for its zstd window; compress it without --long"));
        if (ZSTD_isError(result))
            return Status::Corrupt;
        if (in.pos + out.pos > 0)
            m_status = result == 0 ? Status::BetweenMembers : Status::Inside;
        return m_status;
    }

private:
    std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> m_context{ZSTD_createDCtx(), ZSTD_freeDCtx};
    Status m_status = Status::Inside;
};

ByteStream::ByteStream(const QString& path) : m_file(path)
{
    if (!m_file.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        throw Error(m_file.errorString());
    const QByteArray magic = m_file.peek(4);
    if (magic.startsWith("\x1f\x8b"))
        m_decoder = std::make_unique<GzipDecoder>();
    else if (magic == "\x28\xb5\x2f\xfd" || magic.endsWith("\x2a\x4d\x18")) // pzstd begins with a skippable frame
        m_decoder = std::make_unique<ZstdDecoder>();
}

ByteStream::~ByteStream() = default;

std::size_t ByteStream::readFile(char* buffer, std::size_t size)
{
    const qint64 got = m_file.read(buffer, static_cast<qint64>(size));
    if (got < 0)
        throw Error(m_file.errorString());
    return static_cast<std::size_t>(got);
}

std::size_t ByteStream::read(char* buffer, std::size_t size)
{
    constexpr std::size_t inputBytes = 1 << 17;
    if (!m_decoder)
        return readFile(buffer, size);
    std::span<char> output(buffer, size);
    while (!output.empty() && !m_hasEnded) {
        if (m_inputUsed == m_input.size()) {
            m_input.resize(inputBytes);
            m_input.resize(readFile(m_input.data(), inputBytes));
            m_inputUsed = 0;
        }
        std::span<char> input = std::span(m_input).subspan(m_inputUsed);
        const std::size_t room = output.size();
        const Decoder::Status status = m_decoder->decode(input, output);
        m_inputUsed = m_input.size() - input.size();
        m_hasEnded = status == Decoder::Status::Corrupt || (m_input.empty() && output.size() == room);
        m_isDamaged = m_hasEnded && status != Decoder::Status::BetweenMembers;
    }
    return size - output.size();
}

QByteArray ByteStream::read(qsizetype size)
{
    QByteArray bytes(size, Qt::Uninitialized);
    bytes.truncate(static_cast<qsizetype>(read(bytes.data(), static_cast<std::size_t>(size))));
    return bytes;
}

QByteArray readWholeFile(const QString& path, std::size_t mostBytes)
{
    constexpr qsizetype pieceBytes = 1 << 20;
    const auto refuseBeyondLimit = [&](qint64 bytes) {
        if (std::size_t(bytes) > mostBytes)
            throw Error(fill(Text::tr("a dump may take at most %1"), formatBytes(qint64(mostBytes))));
    };
    refuseBeyondLimit(QFileInfo(path).size());
    ByteStream stream(path);
    QByteArray bytes;
    bytes.reserve(QFileInfo(path).size());
    for (QByteArray piece = stream.read(pieceBytes); !piece.isEmpty(); piece = stream.read(pieceBytes))
        refuseBeyondLimit(bytes.append(piece).size());
    return bytes;
}

} // namespace rankline
