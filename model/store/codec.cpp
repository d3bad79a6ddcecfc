#include "model/store/codec.h"

#include "model/base/error.h"
#include "model/base/per_thread.h"
#include "model/base/text.h"

#include <zstd.h>

#include <memory>

namespace rankline {
namespace {

struct Compressor {
    std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context{ZSTD_createCCtx(), ZSTD_freeCCtx};
};

struct Decompressor {
    std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context{ZSTD_createDCtx(), ZSTD_freeDCtx};
};

[[noreturn]] void rejectDamagedBlock()
{
    throw Error(Text::tr("a block fails its checksum"));
}

} // namespace

QByteArray compress(std::string_view bytes, Effort effort)
{
    const auto& context = perThread<Compressor>().context;
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, effort == Effort::Least ? -1 : 1);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    QByteArray frame(static_cast<qsizetype>(ZSTD_compressBound(bytes.size())), Qt::Uninitialized);
    const std::size_t size =
        ZSTD_compress2(context.get(), frame.data(), static_cast<std::size_t>(frame.size()), bytes.data(), bytes.size());
    if (ZSTD_isError(size))
        throw StorageError(toText(ZSTD_getErrorName(size)));
    frame.truncate(static_cast<qsizetype>(size));
    return frame;
}

std::string decompress(std::string_view frame)
{
    constexpr unsigned long long largestBlock = 1ULL << 30;
    const auto& context = perThread<Decompressor>().context;
    const unsigned long long size = ZSTD_getFrameContentSize(frame.data(), frame.size());
    std::string bytes(size <= largestBlock ? size : 0, '\0');
    if (ZSTD_decompressDCtx(context.get(), bytes.data(), bytes.size(), frame.data(), frame.size()) != size ||
        size > largestBlock)
        rejectDamagedBlock();
    return bytes;
}

std::string decompressBlockOf(const QString& path, std::string_view frame)
{
    try {
        return decompress(frame);
    } catch (const Error& error) {
        throw Error(fill(Text::tr("The workspace file %1 is damaged: %2. Run \"rankline import\" on the profile to "
                                  "replace it."),
                         path, error.message()));
    }
}

} // namespace rankline
